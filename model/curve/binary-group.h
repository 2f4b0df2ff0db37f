// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_BINARY_GROUP_H
#define EC_BINARY_GROUP_H

#include "../field/binary-field.h"
#include "field-group.h"

namespace ns3::ecc
{

/**
 * What all coordinate systems share on the Koblitz curves y^2 + xy = x^3 + ax^2 + 1, with a = 0
 * or 1. A projective point is in Lopez and Dahab's form: x = X/Z, y = Y/Z^2.
 */
class BinaryGroup : public FieldGroup<BinaryField>
{
  public:
    void Negate(Point& r) override;
    void Apply(Endomorphism map, Point& r) override;
    bool IsOnCurve(const Point& p) override;
    bool IsInSubgroup(const Point& p) override;
    std::optional<Point> Lift(const Scalar& abscissa) override;
    std::optional<Point> Decompress(const Scalar& abscissa, bool bit) override;
    bool GetCompressionBit(const Point& p) override;

  protected:
    /// Takes a from the curve.
    explicit BinaryGroup(const Curve& curve);

    void NormalizeRange(Point* points, size_t count) override;

    /// @return the first two coordinates of a point, with the view's sign: -(x, y) = (x, x + y)
    Affine LoadAffine(PointView p);

    /// @return the tangent's slope, (x^2 + y)/x: 1S
    Fraction Tangent(const Affine& p);

    /// @return p1 + p2, from the slope of the line through them: 1M + 1S
    Affine SumAlong(const Element& slope, const Affine& p1, const Element& x2);

    /// @return sum + a * term
    Element AddIfA(const Element& sum, const Element& term);

  private:
    bool m_a; ///< The coefficient of x^2
};

} // namespace ns3::ecc

#endif // EC_BINARY_GROUP_H
