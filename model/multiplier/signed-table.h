// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SIGNED_TABLE_H
#define EC_SIGNED_TABLE_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/// What the steps of an M-ary method cost, in field multiplications.
struct StepCosts
{
    /// @return the costs in a coordinate system, for a batch of this many scalars
    static StepCosts In(Coordinates coordinates, uint64_t batch);

    double entry; ///< One entry of the table, affine
    double add;   ///< One term of a sum
};

/// @return the w from 1 to `widest` with the least cost(w) whose points(w) fit; 1 if none does
unsigned ChooseWidth(unsigned widest,
                     uint64_t mostPoints,
                     const std::function<uint64_t(unsigned)>& points,
                     const std::function<double(unsigned)>& cost);

/**
 * @return the first `size` entries of the table of j * 2^(wi) * P, by rows i of j = 1 to 2^(w-1).
 *         Doubling gives each row its base first, so that the rows can be built side by side.
 */
PointTable BuildSignedTable(Group& group, const Point& base, unsigned w, size_t size);

} // namespace ns3::ecc

#endif // EC_SIGNED_TABLE_H
