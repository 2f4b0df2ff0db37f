// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LIMBS_H
#define EC_LIMBS_H

#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __x86_64__
#include <x86intrin.h>
#endif

/// Unrolls the loop that follows, so that limbs stay in registers.
#define EC_UNROLL _Pragma("GCC unroll 18")

namespace ns3::ecc
{

// Arithmetic on integers of N 64-bit limbs. No branch or address here depends on a value.

/// An integer, least significant limb first.
template <size_t N>
using Limbs = std::array<uint64_t, N>;

/// @return the low limb of a + b + carry; the carry out replaces carry
inline uint64_t
AddWithCarry(uint64_t a, uint64_t b, uint8_t& carry)
{
#ifdef __x86_64__
    unsigned long long sum;
    carry = _addcarry_u64(carry, a, b, &sum);
#else
    const __uint128_t sum = __uint128_t{a} + b + carry;
    carry = sum >> 64;
#endif
    return sum;
}

/// @return the low limb of a - b - borrow; the borrow out replaces borrow
inline uint64_t
SubWithBorrow(uint64_t a, uint64_t b, uint8_t& borrow)
{
#ifdef __x86_64__
    unsigned long long difference;
    borrow = _subborrow_u64(borrow, a, b, &difference);
#else
    const __uint128_t difference = __uint128_t{a} - b - borrow;
    borrow = difference >> 127;
#endif
    return difference;
}

/// @return the low limb of a * b + c + carry; the high limb replaces carry
inline uint64_t
MulAdd(uint64_t a, uint64_t b, uint64_t c, uint64_t& carry)
{
    const __uint128_t sum = __uint128_t{a} * b + c + carry;
    carry = sum >> 64;
    return sum;
}

/// @return all ones if the bit is 1, else zero
inline uint64_t
MaskOf(uint64_t bit)
{
    uint64_t mask = 0 - bit;
    asm("" : "+r"(mask)); // keeps the optimiser from turning the mask back into a branch
    return mask;
}

/// a += b. @return the carry
template <size_t N>
inline uint8_t
AddLimbs(Limbs<N>& a, const Limbs<N>& b)
{
    uint8_t carry = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        a[i] = AddWithCarry(a[i], b[i], carry);
    }
    return carry;
}

/// a -= b. @return the borrow
template <size_t N>
inline uint8_t
SubLimbs(Limbs<N>& a, const Limbs<N>& b)
{
    uint8_t borrow = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        a[i] = SubWithBorrow(a[i], b[i], borrow);
    }
    return borrow;
}

/// a += b if the bit is 1. @return the carry
template <size_t N>
inline uint8_t
AddLimbsIf(uint64_t bit, Limbs<N>& a, Limbs<N> b)
{
    const uint64_t mask = MaskOf(bit);
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        b[i] &= mask;
    }
    return AddLimbs(a, b);
}

/// @return (carry * 2^(64N) + a) mod p, for a value below 2p
template <size_t N>
inline Limbs<N>
ReduceOnce(Limbs<N> a, uint64_t carry, const Limbs<N>& p)
{
    const uint64_t borrow = SubLimbs(a, p);
    AddLimbsIf(borrow ^ carry, a, p);
    return a;
}

/// @return a * b, in N^2 limb products
template <size_t N>
inline Limbs<2 * N>
MulWide(const Limbs<N>& a, const Limbs<N>& b)
{
    Limbs<2 * N> product{};
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        uint64_t carry = 0;
        EC_UNROLL
        for (size_t j = 0; j < N; ++j)
        {
            product[i + j] = MulAdd(a[i], b[j], product[i + j], carry);
        }
        product[i + N] = carry;
    }
    return product;
}

/// @return a^2, in N(N + 1)/2 limb products: those off the diagonal are doubled
template <size_t N>
inline Limbs<2 * N>
SqrWide(const Limbs<N>& a)
{
    Limbs<2 * N> square{};
    Limbs<2 * N> diagonal{};
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        uint64_t carry = 0;
        EC_UNROLL
        for (size_t j = i + 1; j < N; ++j)
        {
            square[i + j] = MulAdd(a[i], a[j], square[i + j], carry);
        }
        square[i + N] = carry;
        diagonal[2 * i] = MulAdd(a[i], a[i], 0, diagonal[2 * i + 1]);
    }
    AddLimbs(square, square);
    AddLimbs(square, diagonal);
    return square;
}

/// @return t / 2^(64N) mod p, for t < p * 2^(64N), where factor = -1/p mod 2^64 (Montgomery)
template <size_t N>
inline Limbs<N>
MontgomeryReduce(Limbs<2 * N> t, const Limbs<N>& p, uint64_t factor)
{
    // Round i clears limb i. Its carry belongs to limb N + i, which no later round's m needs.
    Limbs<N> carries{};
    Limbs<N> high{};
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        const uint64_t m = t[i] * factor;
        EC_UNROLL
        for (size_t j = 0; j < N; ++j)
        {
            t[i + j] = MulAdd(m, p[j], t[i + j], carries[i]);
        }
    }
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        high[i] = t[N + i];
    }
    const uint64_t carry = AddLimbs(high, carries);
    return ReduceOnce(high, carry, p);
}

} // namespace ns3::ecc

#endif // EC_LIMBS_H
