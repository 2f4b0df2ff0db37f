// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ODD_MULTIPLES_H
#define EC_ODD_MULTIPLES_H

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/// @return p, 3p, 5p, ..., by adding 2p again and again. They are not normalised.
inline std::vector<Point>
ChainOddMultiples(Group& group, const Point& p, size_t count)
{
    std::vector<Point> multiples(count, p);
    Point twice = p;
    if (count > 1)
    {
        group.Double(twice);
    }
    for (size_t i = 1; i < count; ++i)
    {
        multiples[i] = multiples[i - 1];
        group.Add(multiples[i], twice);
    }
    return multiples;
}

} // namespace ns3::ecc

#endif // EC_ODD_MULTIPLES_H
