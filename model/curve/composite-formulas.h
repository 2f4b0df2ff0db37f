// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_COMPOSITE_FORMULAS_H
#define EC_COMPOSITE_FORMULAS_H

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/**
 * Composite formulas that the affine-composite group has, but replaces by a cheaper one, always or
 * for some sizes. Benchmarks and tests reach them by casting that group to this interface.
 */
class CompositeFormulas
{
  public:
    virtual ~CompositeFormulas() = default;

    /// r = 2^d * r, for d >= 1, by Sakai's general formula
    virtual void DoubleBySakai(Point& r, unsigned d) = 0;

    /// r = 2r + q, by Eisentraeger's formula
    virtual void DoubleAddByEisentraeger(Point& r, PointView q) = 0;

    /// @return p, 3p, 5p, ..., for count >= 2, by Dahmen's method
    virtual std::vector<Point> OddMultiplesByDahmen(const Point& p, size_t count) = 0;
};

} // namespace ns3::ecc

#endif // EC_COMPOSITE_FORMULAS_H
