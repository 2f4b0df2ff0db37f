// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_FIXED_FIELD_H
#define EC_FIXED_FIELD_H

#include "limbs.h"
#include "number-theory.h"

#include <algorithm>

namespace ns3::ecc
{

/**
 * Arithmetic modulo one of the primes of primes.h. Every element is fully reduced, so equal values
 * have equal limbs. Nothing here allocates.
 */
template <class Prime>
class FixedField
{
  public:
    static constexpr size_t N = Prime::LIMBS; ///< Limbs in an element
    using Element = Limbs<N>;                 ///< A residue

    /// The argument is Prime::P; it is taken so that all fields are made alike.
    explicit FixedField(const Scalar& p)
    {
        if constexpr (Prime::MONTGOMERY)
        {
            m_radixSquared = Truncate(ToScalar((Integer(1) << 128 * N) % ToInteger(p)));
        }
    }

    /// @return whether p is this field's modulus
    static bool Serves(const Scalar& p)
    {
        return p == Widen(Prime::P);
    }

    /// @return the limbs that an element uses
    static constexpr size_t GetWidth()
    {
        return N;
    }

    /// @return the element for an integer below p
    Element FromScalar(const Scalar& value) const
    {
        return Prime::MONTGOMERY ? Mul(Truncate(value), m_radixSquared) : Truncate(value);
    }

    /// @return the integer that an element stands for
    static Scalar ToScalarValue(const Element& a)
    {
        return Widen(Prime::MONTGOMERY ? Mul(a, {1}) : a);
    }

    /// @return a + b
    static Element Add(Element a, const Element& b)
    {
        const uint64_t carry = AddLimbs(a, b);
        return ReduceOnce(a, carry, Prime::P);
    }

    /// @return a - b
    static Element Sub(Element a, const Element& b)
    {
        const uint64_t borrow = SubLimbs(a, b);
        AddLimbsIf(borrow, a, Prime::P);
        return a;
    }

    /// @return a/2: an odd value is made even by adding p
    static Element Half(Element a)
    {
        const uint64_t carry = AddLimbsIf(a[0] & 1, a, Prime::P);
        EC_UNROLL
        for (size_t i = 0; i < N; ++i)
        {
            a[i] = a[i] >> 1 | (i + 1 < N ? a[i + 1] : carry) << 63;
        }
        return a;
    }

    /// @return a * b
    [[gnu::noinline]] static Element Mul(const Element& a, const Element& b)
    {
        return Prime::Reduce(MulWide(a, b));
    }

    /// @return a^2
    [[gnu::noinline]] static Element Sqr(const Element& a)
    {
        return Prime::Reduce(SqrWide(a));
    }

    /// @return 1/a, for a != 0
    Element Invert(const Element& a) const
    {
        Element inverse;
        InvertByGmp(inverse.data(), a.data(), Prime::P.data(), N);
        // In Montgomery form that was 1/(aR), and R/a is wanted.
        return Prime::MONTGOMERY ? Mul(Mul(inverse, m_radixSquared), m_radixSquared) : inverse;
    }

    /// @return the Legendre symbol, which Montgomery's radix, a square, does not change
    static int Legendre(const Element& a)
    {
        return LegendreOfLimbs(a.data(), Prime::P.data(), N);
    }

    /// @return a square root, if there is one: a^((p + 1)/4), since p = 3 mod 4
    static std::optional<Element> Sqrt(const Element& a)
    {
        static_assert(Prime::P[0] % 4 == 3);
        static const Scalar exponent = ToScalar((ToInteger(Widen(Prime::P)) + 1) / 4);
        Element root = a;
        for (unsigned i = exponent.GetBitLength() - 1; i-- > 0;)
        {
            root = exponent.GetBit(i) ? Mul(Sqr(root), a) : Sqr(root);
        }
        return Sqr(root) == a ? std::optional(root) : std::nullopt;
    }

  private:
    /// @return the low N limbs
    static Element Truncate(const Scalar& value)
    {
        Element a;
        std::copy_n(value.limbs.begin(), N, a.begin());
        return a;
    }

    /// @return the limbs as a scalar
    static Scalar Widen(const Element& a)
    {
        Scalar value;
        std::copy_n(a.begin(), N, value.limbs.begin());
        return value;
    }

    Element m_radixSquared{}; ///< R^2 mod p, with R = 2^(64N), in Montgomery form only
};

} // namespace ns3::ecc

#endif // EC_FIXED_FIELD_H
