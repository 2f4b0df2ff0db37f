// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-multiplier.h"

#include "../field/integer.h"

#include <algorithm>
#include <stdexcept>

namespace ns3::ecc
{

namespace
{

Scalar
ModOrder(const Scalar& k, const Curve& curve)
{
    return k < curve.GetOrder() ? k : ToScalar(ToInteger(k) % ToInteger(curve.GetOrder()));
}

} // namespace

void
Multiplier::Prepare(Group& group, const Point& base, uint64_t expected)
{
    Point affine = base;
    group.Normalize(affine);
    m_prepared = false;
    DoPrepare(group, affine, std::max<uint64_t>(expected, 1));
    m_prepared = true;
}

Point
Multiplier::Multiply(Group& group, const Scalar& k) const
{
    CheckPrepared();
    return DoMultiply(group, ModOrder(k, group.GetCurve()));
}

std::vector<Point>
Multiplier::MultiplyAll(Group& group, std::vector<Scalar> scalars) const
{
    CheckPrepared();
    for (Scalar& k : scalars)
    {
        k = ModOrder(k, group.GetCurve());
    }
    return DoMultiplyAll(group, scalars);
}

size_t
Multiplier::GetTablePoints() const
{
    return 0;
}

std::vector<Point>
Multiplier::DoMultiplyAll(Group& group, const std::vector<Scalar>& scalars) const
{
    std::vector<Point> products;
    products.reserve(scalars.size());
    for (const Scalar& k : scalars)
    {
        products.push_back(DoMultiply(group, k));
    }
    return products;
}

void
Multiplier::CheckPrepared() const
{
    if (!m_prepared)
    {
        throw std::logic_error("a Multiplier must be prepared before it multiplies");
    }
}

uint64_t
GetTableBytes(const Curve& curve, uint64_t points)
{
    return points * 2 * curve.GetFieldBytes();
}

} // namespace ns3::ecc
