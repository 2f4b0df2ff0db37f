// SPDX-License-Identifier: GPL-2.0-only

#include "curve-theory.h"

#include "ns3/ec-error.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// Primes below this are found by trial division, and fields below it have their points counted.
constexpr unsigned SMALL = 1 << 20;

void
Require(bool holds, const std::string& otherwise)
{
    if (!holds)
    {
        throw InputError(otherwise);
    }
}

std::vector<Integer>
PrimeFactors(Integer n)
{
    std::vector<Integer> primes;
    bool restIsPrime = IsPrime(n);
    for (unsigned q = 2; n > 1 && !restIsPrime; ++q)
    {
        Require(q < SMALL,
                "the order n cannot be verified, because it has several prime factors above 2^20");
        if (mpz_divisible_ui_p(n.get_mpz_t(), q))
        {
            primes.emplace_back(q);
            mpz_remove(n.get_mpz_t(), n.get_mpz_t(), primes.back().get_mpz_t());
            restIsPrime = IsPrime(n);
        }
    }
    if (restIsPrime)
    {
        primes.push_back(n);
    }
    return primes;
}

Integer
CountPoints(const CurveParameters& c)
{
    const uint64_t p = c.modulus.limbs[0];
    std::vector<uint8_t> roots(p);
    for (uint64_t y = 0; y < p; ++y)
    {
        ++roots[y * y % p];
    }
    unsigned long points = 1;
    for (uint64_t x = 0; x < p; ++x)
    {
        points += roots[(x * x * x + c.a.limbs[0] * x + c.b.limbs[0]) % p];
    }
    return points;
}

/// For a large field: the only multiple of n in Hasse's interval, or else the stated one, tested.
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
    Require(c.modulus.GetBitLength() <= MAX_FIELD_BITS,
            "p has more than the limit of " + std::to_string(MAX_FIELD_BITS) + " bits");
    const Integer p = ToInteger(c.modulus);
    Require(p > 3 && IsPrime(p), "p is not a prime above 3");
    Require(c.a < c.modulus && c.b < c.modulus && c.gx < c.modulus && c.gy < c.modulus,
            "a, b and G's coordinates must be below p");
    const Integer a = ToInteger(c.a);
    const Integer b = ToInteger(c.b);
    const Integer x = ToInteger(c.gx);
    const Integer y = ToInteger(c.gy);
    Require((4 * a * a * a + 27 * b * b) % p != 0, "the curve is singular: 4a^3 + 27b^2 = 0 mod p");
    Require((x * x * x + a * x + b - y * y) % p == 0, "the generator is not on the curve");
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
    const Scalar h = ToScalar(c.modulus < SMALL ? CountPoints(c) / n : FindCofactor(curve));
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
