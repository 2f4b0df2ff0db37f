// SPDX-License-Identifier: GPL-2.0-only

// The multiplier of doc/tutorial.md.

#ifndef ROW_TABLE_H
#define ROW_TABLE_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/**
 * Writes k in radix B. Row i of the table holds d * B^i * P for each digit d from 1 to B - 1, so kP
 * is the sum of at most one entry from each row, and takes no doubling.
 */
class RowTable : public Multiplier
{
    static constexpr uint32_t RADIX = 16; ///< B

    void DoPrepare(Group& group, const Point& base, uint64_t /* expected */) override
    {
        // Every scalar is below the curve's order, and so has no more digits than it.
        const size_t rows = RadixDigits(group.GetCurve().GetOrder(), RADIX).size();
        std::vector<Point> entries;
        Point rowBase = base;
        for (size_t i = 0; i < rows; ++i)
        {
            // The last of these multiples is the next row's base.
            const std::vector<Point> row = group.Multiples(rowBase, RADIX);
            entries.insert(entries.end(), row.begin(), row.end() - 1);
            rowBase = row.back();
        }
        SetTable(group, entries);
    }

    Point DoMultiply(Group& group, const Scalar& k) const override
    {
        const Digits digits = RadixDigits(k, RADIX);
        Point sum;
        for (size_t i = 0; i < digits.size(); ++i)
        {
            if (digits[i] != 0)
            {
                group.Add(sum, m_table[i * (RADIX - 1) + digits[i] - 1]);
            }
        }
        return sum;
    }
};

} // namespace ns3::ecc

#endif // ROW_TABLE_H
