// SPDX-License-Identifier: GPL-2.0-only

#include "curve-theory.h"

#include "orders.h"

#include "ns3/ec-error.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

void
Require(bool holds, const std::string& otherwise)
{
    if (!holds)
    {
        throw InputError(otherwise);
    }
}

/**
 * @return the cofactor h. If Hasse's interval holds only one multiple of n, that is hn. Otherwise
 *         the points are counted. If the field is too large for that, the stated h is tested on a
 *         few points.
 */
Integer
FindCofactor(const Curve& curve)
{
    const CurveParameters& c = curve.GetParameters();
    const Integer p = ToInteger(c.modulus);
    const Integer n = ToInteger(c.order);
    const Integer spread = sqrt(4 * p);
    const Integer least = (p - spread + n) / n;
    Integer most = (p + 1 + spread) / n;
    if (least == most)
    {
        return most;
    }
    if (const auto points = CountPoints(PlainCurve(curve)))
    {
        return *points / n;
    }
    Integer h = ToInteger(c.cofactor);
    Require(h != 0, "n is too small to fix the cofactor; state h");
    Require(least <= h && h <= most, "the cofactor h is wrong: h * n is outside Hasse's interval");
    const auto group = curve.MakeGroup();
    for (uint64_t x = 0; x < 64; ++x)
    {
        const auto point = group->Decompress(x, false);
        Require(!point || MultiplyPlainly(*group, ToScalar(h * n), *point).IsInfinity(),
                "the cofactor h is wrong: the curve does not have h * n points");
    }
    return h;
}

/// @return the roots of X^2 + X + 1 modulo a prime that is 1 mod 3, the smaller first
std::array<Integer, 2>
CubeRoots(const Integer& prime)
{
    Integer root = 1;
    for (unsigned base = 2; root == 1; ++base)
    {
        root = PowMod(base, prime / 3, prime);
    }
    const Integer other = prime - 1 - root;
    return {std::min(root, other), std::max(root, other)};
}

} // namespace

Point
MultiplyPlainly(Group& group, const Scalar& k, const Point& p)
{
    Point product;
    for (unsigned i = k.GetBitLength(); i-- > 0;)
    {
        group.Double(product);
        if (k.GetBit(i))
        {
            group.Add(product, p);
        }
    }
    return product;
}

void
CheckEquation(const CurveParameters& c)
{
    Require(!c.binary, "a curve of your own must be over a prime field");
    const PlainCurve equation(ToInteger(c.modulus), ToInteger(c.a), ToInteger(c.b));
    Require(c.gx < c.modulus && c.gy < c.modulus, "G's coordinates must be below p");
    Require(equation.Contains({true, ToInteger(c.gx), ToInteger(c.gy)}),
            "the generator is not on the curve");
}

Scalar
CheckOrder(const Curve& curve)
{
    const CurveParameters& c = curve.GetParameters();
    const auto group = curve.MakeGroup();
    const auto annihilates = [&](const Integer& k) {
        return MultiplyPlainly(*group, ToScalar(k), curve.GetGenerator()).IsInfinity();
    };
    const Integer n = ToInteger(c.order);
    Require(n > 1 && annihilates(n),
            "n is not the generator's order: nG is not the point at infinity");
    for (const Integer& q : PrimeFactors(n))
    {
        Require(!annihilates(n / q),
                "n is a multiple of the generator's order, not the order itself");
    }
    const Scalar h = ToScalar(FindCofactor(curve));
    Require(c.cofactor == 0 || c.cofactor == h, "the cofactor h is wrong: it is " + h.ToString());
    return h;
}

std::optional<CubeRootOfUnity>
FindCubeRootOfUnity(const Curve& curve)
{
    const CurveParameters& c = curve.GetParameters();
    const Integer p = ToInteger(c.modulus);
    const Integer n = ToInteger(c.order);
    if (c.binary || c.a != 0 || p % 3 != 1 || n % 3 != 1 || !curve.HasPrimeOrder())
    {
        return std::nullopt;
    }
    const auto group = curve.MakeGroup();
    const Integer beta = CubeRoots(p)[0];
    const Point image = group->FromAffine({ToScalar(beta * ToInteger(c.gx) % p), c.gy});
    for (const Integer& lambda : CubeRoots(n))
    {
        Point difference = MultiplyPlainly(*group, ToScalar(lambda), curve.GetGenerator());
        group->Subtract(difference, image);
        if (difference.IsInfinity())
        {
            return CubeRootOfUnity{ToScalar(beta), ToScalar(lambda)};
        }
    }
    return std::nullopt;
}

} // namespace ns3::ecc
