// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LEFT_TO_RIGHT_H
#define EC_LEFT_TO_RIGHT_H

#include "horner.h"

namespace ns3::ecc
{

/**
 * The loop that the left-to-right methods share: double for each digit, and add the odd multiple of
 * P that a non-zero digit names. They differ in their digits, and so in their tables.
 */
class LeftToRight : public Multiplier
{
  public:
    std::vector<NamedDigits> GetDigits(const Scalar& k) const override
    {
        return {{"radix 2", Recode(k)}};
    }

  protected:
    /// For digits below 2 * oddMultiples in size.
    explicit LeftToRight(size_t oddMultiples)
        : m_oddMultiples(oddMultiples)
    {
    }

    /// @return k in radix 2, with digits that are 0 or odd
    virtual Digits Recode(const Scalar& k) const = 0;

  private:
    void DoPrepare(Group& group, const Point& base, uint64_t /* expected */) override
    {
        SetTable(group, group.OddMultiples(base, m_oddMultiples));
    }

    Point DoMultiply(Group& group, const Scalar& k) const override
    {
        const Digits digits = Recode(k);
        Horner sum(group);
        for (size_t i = digits.size(); i-- > 0;)
        {
            sum.Double();
            sum.AddOddMultiple(m_table, digits[i]);
        }
        return sum.Finish();
    }

    size_t m_oddMultiples; ///< The size of the table P, 3P, 5P, ...
};

} // namespace ns3::ecc

#endif // EC_LEFT_TO_RIGHT_H
