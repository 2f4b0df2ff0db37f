// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"

namespace ns3::ecc
{

namespace
{

/**
 * Antony's Algorithm 1: from the lowest bit up, add the current power of P if the bit is set. As
 * printed it doubles only on a zero bit; it must double on every one.
 */
class RightToLeft : public Multiplier
{
  public:
    std::vector<NamedDigits> GetDigits(const Scalar& k) const override
    {
        return {{"radix 2", RadixDigits(k, 2)}};
    }

  private:
    void DoPrepare(Group& /* group */, const Point& base, uint64_t /* expected */) override
    {
        m_base = base;
    }

    Point DoMultiply(Group& group, const Scalar& k) const override
    {
        Point sum;
        Point power = m_base;
        unsigned exponent = 0;
        for (unsigned i = 0, length = k.GetBitLength(); i < length; ++i)
        {
            if (k.GetBit(i))
            {
                group.DoubleTimes(power, i - exponent);
                exponent = i;
                group.Add(sum, power);
            }
        }
        return sum;
    }

    Point m_base; ///< P
};

} // namespace

Algorithm
RightToLeftAlgorithm()
{
    return {"right-to-left", MakePlain<RightToLeft>};
}

} // namespace ns3::ecc
