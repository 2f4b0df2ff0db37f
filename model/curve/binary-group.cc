// SPDX-License-Identifier: GPL-2.0-only

#include "binary-group.h"

#include <stdexcept>

namespace ns3::ecc
{

BinaryGroup::BinaryGroup(const Curve& curve)
    : FieldGroup(curve),
      m_a(curve.GetParameters().a == 1)
{
}

void
BinaryGroup::Negate(Point& r)
{
    if (!r.IsInfinity())
    {
        m_f.Store(r.limbs.data(), 1, LoadAffine(-PointView(r)).y);
    }
}

void
BinaryGroup::Apply(Endomorphism map, Point& r)
{
    if (map != Endomorphism::TAU && map != Endomorphism::MU_TAU_BAR)
    {
        throw std::logic_error("the curve lacks this endomorphism");
    }
    if (r.IsInfinity())
    {
        return;
    }
    const auto [x, y] = LoadXy(r);
    const Element z = LoadZ(r);
    if (map == Endomorphism::TAU) // 3S, or 2S for an affine point
    {
        StoreProjective(r,
                        {{m_f.Sqr(x), m_f.Sqr(y)}, r.form == PointForm::AFFINE ? z : m_f.Sqr(z)},
                        r.form);
        return;
    }
    // 2M + 2S, or 2M + 1S if a = 1. The kernel is the point with x = 0.
    const Element x3 = m_f.Sqr(m_f.Add(x, z));
    const Element z3 = m_f.Mul(x, z);
    const Element y3 = m_f.Mul(y, m_f.Add(m_f.Add(y, x3), z3));
    StoreProjective(r,
                    {{x3, m_a ? y3 : m_f.Add(y3, m_f.Sqr(z3))}, z3},
                    m_f.IsZero(z3) ? PointForm::INFINITE : PointForm::PROJECTIVE);
}

bool
BinaryGroup::IsOnCurve(const Point& p)
{
    const auto [x, y] = LoadXy(p);
    return p.IsInfinity() || m_f.Mul(y, m_f.Add(y, x)) ==
                                 m_f.Add(m_f.Mul(m_f.Sqr(x), AddIfA(x, m_f.One())), m_f.One());
}

bool
BinaryGroup::IsInSubgroup(const Point& p)
{
    // The subgroup is the points that can be halved once (a = 1, cofactor 2) or twice (a = 0,
    // cofactor 4). One can be halved if Tr(x) = Tr(a); its half can if Tr(y + lx) = 0, l^2 + l = x.
    if (p.IsInfinity())
    {
        return true;
    }
    const auto [x, y] = LoadXy(p);
    return m_f.Trace(x) == m_a &&
           (m_a || !m_f.Trace(m_f.Add(y, m_f.Mul(m_f.SolveQuadratic(x), x))));
}

std::optional<Point>
BinaryGroup::Lift(const Scalar& abscissa)
{
    if (m_f.Trace(ToElement(abscissa)) != m_a)
    {
        return std::nullopt;
    }
    const auto point = Decompress(abscissa, false);
    return point && IsInSubgroup(*point) ? point : std::nullopt;
}

std::optional<Point>
BinaryGroup::Decompress(const Scalar& abscissa, bool bit)
{
    const Element x = ToElement(abscissa);
    if (m_f.IsZero(x))
    {
        return bit ? std::nullopt : std::optional(MakePoint({x, m_f.One()}));
    }
    // With y = xz the equation becomes z^2 + z = x + a + 1/x^2.
    const Element right = m_f.Add(AddIfA(x, m_f.One()), m_f.Sqr(m_f.Invert(x)));
    if (m_f.Trace(right))
    {
        return std::nullopt;
    }
    const Element z = m_f.SolveQuadratic(right);
    return MakePoint({x, m_f.Mul(x, (z[0] & 1) == bit ? z : m_f.Add(z, m_f.One()))});
}

bool
BinaryGroup::GetCompressionBit(const Point& p)
{
    const auto [x, y] = LoadXy(p);
    return !m_f.IsZero(x) && (m_f.Mul(y, m_f.Invert(x))[0] & 1);
}

void
BinaryGroup::NormalizeRange(Point* points, size_t count)
{
    NormalizeWith(points, count, [this](Affine& p, const Element& inverse) {
        p = {m_f.Mul(p.x, inverse), m_f.Mul(p.y, m_f.Sqr(inverse))};
    });
}

BinaryGroup::Affine
BinaryGroup::LoadAffine(PointView p)
{
    Affine xy = LoadXy(p);
    if (p.negated)
    {
        xy.y = m_f.Add(xy.y, p.form == PointForm::AFFINE ? xy.x : m_f.Mul(xy.x, LoadZ(p)));
    }
    return xy;
}

BinaryGroup::Fraction
BinaryGroup::Tangent(const Affine& p)
{
    return {m_f.Add(m_f.Sqr(p.x), p.y), p.x};
}

BinaryGroup::Affine
BinaryGroup::SumAlong(const Element& slope, const Affine& p1, const Element& x2)
{
    const Element x = AddIfA(m_f.Add(m_f.Add(m_f.Sqr(slope), slope), m_f.Add(p1.x, x2)), m_f.One());
    return {x, m_f.Add(m_f.Mul(slope, m_f.Add(p1.x, x)), m_f.Add(x, p1.y))};
}

BinaryGroup::Element
BinaryGroup::AddIfA(const Element& sum, const Element& term)
{
    return m_a ? m_f.Add(sum, term) : sum;
}

} // namespace ns3::ecc
