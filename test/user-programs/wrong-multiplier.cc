// SPDX-License-Identifier: GPL-2.0-only

// A user's program with a deliberately wrong algorithm. The battery and the run must both catch it.

#include "ns3/ec-elgamal-module.h"

#include <iostream>

using namespace ns3::ecc;

namespace
{

/// Double-and-add that forgets bit 4.
class Forgetful : public Multiplier
{
    void DoPrepare(Group& /* group */, const Point& base, uint64_t /* expected */) override
    {
        m_base = base;
    }

    Point DoMultiply(Group& group, const Scalar& k) const override
    {
        Point sum;
        for (unsigned i = k.GetBitLength(); i-- > 0;)
        {
            group.Double(sum);
            if (k.GetBit(i) && i != 4)
            {
                group.Add(sum, m_base);
            }
        }
        return sum;
    }

    Point m_base;
};

} // namespace

int
main(int argc, char* argv[])
{
    RegisterMultiplier<Forgetful>("forgetful");
    const auto failure = CheckMultiplier("forgetful", Curve::Find("secp256k1"));
    std::cerr << "smallest failing scalar: " << (failure ? failure->k.ToString() : "none") << '\n';
    return RunFiveNodes(argc, argv);
}
