// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PRIME_GROUP_H
#define EC_PRIME_GROUP_H

#include "../field/counted-field.h"

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/// What all coordinate systems share on y^2 = x^3 + ax + b: the equation and affine points.
template <class Field>
class PrimeGroup : public Group
{
  public:
    void Negate(Point& r) override
    {
        if (!r.IsInfinity())
        {
            m_f.Store(r.limbs.data(), 1, LoadAffine(-PointView(r)).y);
        }
    }

    Point FromAffine(const AffineCoordinates& coordinates) override
    {
        const Field& field = m_f.Uncounted();
        return MakePoint({field.FromScalar(coordinates.x), field.FromScalar(coordinates.y)});
    }

    AffineCoordinates ToAffine(const Point& p) override
    {
        const auto [x, y] = LoadAffine(p);
        return {m_f.Uncounted().ToScalarValue(x), m_f.Uncounted().ToScalarValue(y)};
    }

    bool IsOnCurve(const Point& p) override
    {
        const auto [x, y] = LoadAffine(p);
        return p.IsInfinity() || m_f.Sqr(y) == RightSide(x);
    }

    std::optional<Point> Lift(const Scalar& abscissa) override
    {
        const Element x = m_f.Uncounted().FromScalar(abscissa);
        const Element ySquared = RightSide(x);
        if (!m_f.IsSquare(ySquared))
        {
            return std::nullopt;
        }
        const Point point = MakePoint({x, *m_f.Sqrt(ySquared)});
        return IsInSubgroup(point) ? std::optional(point) : std::nullopt;
    }

    std::optional<Point> Decompress(const Scalar& abscissa, bool bit) override
    {
        const Element x = m_f.Uncounted().FromScalar(abscissa);
        const auto y = m_f.Sqrt(RightSide(x));
        if (!y || (bit && m_f.IsZero(*y)))
        {
            return std::nullopt;
        }
        return MakePoint({x, IsOdd(*y) == bit ? *y : m_f.Neg(*y)});
    }

    bool GetCompressionBit(const Point& p) override
    {
        return IsOdd(LoadAffine(p).y);
    }

  protected:
    using Element = typename Field::Element; ///< A coordinate

    /// A finite point.
    struct Affine
    {
        Element x; ///< The abscissa
        Element y; ///< The ordinate
    };

    /// Takes the coefficients from the curve.
    explicit PrimeGroup(const Curve& curve)
        : Group(curve),
          m_f(curve.GetParameters().modulus, m_counts),
          m_a(m_f.Uncounted().FromScalar(curve.GetParameters().a)),
          m_b(m_f.Uncounted().FromScalar(curve.GetParameters().b)),
          m_aIsZero(m_f.IsZero(m_a)),
          m_aIsMinusThree(m_f.IsZero(m_f.Add(m_a, m_f.Thrice(m_f.One()))))
    {
        m_counts = {}; // set-up is no part of the job
    }

    /// @return the first two coordinates of a point, with the view's sign applied
    Affine LoadAffine(PointView p)
    {
        const Element y = m_f.Load(p.limbs, 1);
        return {m_f.Load(p.limbs, 0), p.negated ? m_f.Neg(y) : y};
    }

    /// r = p
    void StoreAffine(Point& r, const Affine& p)
    {
        m_f.Store(r.limbs.data(), 0, p.x);
        m_f.Store(r.limbs.data(), 1, p.y);
        r.form = PointForm::AFFINE;
    }

    /// @return p as a Point
    Point MakePoint(const Affine& p)
    {
        Point point;
        StoreAffine(point, p);
        return point;
    }

    /// @return 3x^2 + a, the numerator of the tangent's slope: 1S
    Element TangentNumerator(const Element& x)
    {
        const Element thrice = m_f.Thrice(m_f.Sqr(x));
        return m_aIsZero ? thrice : m_f.Add(thrice, m_a);
    }

    CountedField<Field> m_f; ///< The field
    Element m_a;             ///< The coefficient of x
    Element m_b;             ///< The constant term
    bool m_aIsZero;          ///< Allows cheaper formulas
    bool m_aIsMinusThree;    ///< Allows cheaper formulas

  private:
    /// @return (x^2 + a)x + b: 1M + 1S
    Element RightSide(const Element& x)
    {
        const Element square = m_f.Sqr(x);
        return m_f.Add(m_f.Mul(m_aIsZero ? square : m_f.Add(square, m_a), x), m_b);
    }

    /// @return the parity of the integer that y stands for
    bool IsOdd(const Element& y) const
    {
        return m_f.Uncounted().ToScalarValue(y).GetBit(0);
    }
};

} // namespace ns3::ecc

#endif // EC_PRIME_GROUP_H
