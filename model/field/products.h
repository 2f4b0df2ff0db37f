// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PRODUCTS_H
#define EC_PRODUCTS_H

#include "limbs.h"

#include <utility>

namespace ns3::ecc
{

// Products of limbs. All are built from one step, a row: t[0..L) += a[0..L) * b, with the carry out
// written to t[L]. PortableRows and AdxRows are the two ways to run it, and give the same limbs.

/// Rows in plain C++, for any 64-bit machine.
struct PortableRows
{
    static constexpr bool ADX =
        false; ///< Whether the processor is known to have MULX, ADX and AVX2

    /// t[0..L] = t[0..L) + a[0..L) * b
    template <size_t L>
    EC_INLINE static void MulAddRow(uint64_t* t, const uint64_t* a, uint64_t b)
    {
        uint64_t carry = 0;
        EC_UNROLL
        for (size_t j = 0; j < L; ++j)
        {
            t[j] = MulAdd(a[j], b, t[j], carry);
        }
        t[L] = carry;
    }

    /// t = 2t + the sum of a[i]^2 * 2^(128i)
    template <size_t N>
    EC_INLINE static void DoubleAndAddSquares(Limbs<2 * N>& t, const Limbs<N>& a)
    {
        Limbs<2 * N> diagonal{};
        EC_UNROLL
        for (size_t i = 0; i < N; ++i)
        {
            diagonal[2 * i] = MulAdd(a[i], a[i], 0, diagonal[2 * i + 1]);
        }
        AddLimbs(t, t);
        AddLimbs(t, diagonal);
    }
};

/// @return a * b, in N^2 limb products
template <class Rows, size_t N>
EC_INLINE Limbs<2 * N>
MulWide(const Limbs<N>& a, const Limbs<N>& b)
{
    Limbs<2 * N> product{};
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        Rows::template MulAddRow<N>(&product[i], a.data(), b[i]);
    }
    return product;
}

/// Adds up a[i] * a[j] for i < j: a triangle of ever shorter rows.
template <class Rows, size_t N, size_t... I>
EC_INLINE void
AddCrossProducts(Limbs<2 * N>& t, const Limbs<N>& a, std::index_sequence<I...>)
{
    (Rows::template MulAddRow<N - 1 - I>(&t[2 * I + 1], &a[I + 1], a[I]), ...);
}

/// @return a^2, in N(N + 1)/2 limb products: those off the diagonal are doubled
template <class Rows, size_t N>
EC_INLINE Limbs<2 * N>
SqrWide(const Limbs<N>& a)
{
    Limbs<2 * N> square;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i) // the rows write the rest, but for the top limb
    {
        square[i] = 0;
    }
    square[2 * N - 1] = 0;
    AddCrossProducts<Rows>(square, a, std::make_index_sequence<N - 1>());
    Rows::DoubleAndAddSquares(square, a);
    return square;
}

/// @return t / 2^(64N) mod p, for t < p * 2^(64N), where factor = -1/p mod 2^64 (Montgomery)
template <class Rows, size_t N>
EC_INLINE Limbs<N>
MontgomeryReduce(const Limbs<2 * N>& t, const Limbs<N>& p, uint64_t factor)
{
    // Each row clears one limb of the low half, and leaves a quotient of at most p above it.
    Limbs<2 * N> low;
    Limbs<N> quotient;
    Limbs<N> high;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        low[i] = t[i];
    }
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        Rows::template MulAddRow<N>(&low[i], p.data(), low[i] * factor);
    }
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        quotient[i] = low[N + i];
        high[i] = t[N + i];
    }
    return AddMod(high, quotient, p);
}

} // namespace ns3::ecc

#endif // EC_PRODUCTS_H
