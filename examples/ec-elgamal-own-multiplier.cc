// SPDX-License-Identifier: GPL-2.0-only

// Adds an algorithm of its own, and runs the five-node scenario with it. Copy this file to ns-3's
// scratch/ folder to try yours. It takes the options of ec-elgamal-five-nodes.

#include "ns3/ec-multiplier.h"
#include "ns3/ec-programs.h"

using namespace ns3::ecc;

namespace
{

/// Radix 3 with the digits 0, 1 and 2: triple for each digit, then add P or 2P.
class Ternary : public Multiplier
{
  private:
    void DoPrepare(Group& group, const Point& base, uint64_t /* expected */) override
    {
        SetTable(group, group.Multiples(base, 2));
    }

    Point DoMultiply(Group& group, const Scalar& k) const override
    {
        const Digits digits = RadixDigits(k, 3);
        Point sum;
        for (size_t i = digits.size(); i-- > 0;)
        {
            group.Triple(sum);
            if (digits[i] != 0)
            {
                group.Add(sum, m_table[digits[i] - 1]);
            }
        }
        return sum;
    }
};

} // namespace

int
main(int argc, char* argv[])
{
    RegisterMultiplier<Ternary>("ternary");

    // The scenario checks the algorithm against OpenSSL first. A later --algorithm overrides this.
    std::string choice = "--algorithm=ternary";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, choice.data());
    return RunFiveNodes(arguments.size(), arguments.data());
}
