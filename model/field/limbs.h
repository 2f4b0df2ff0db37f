// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LIMBS_H
#define EC_LIMBS_H

#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/// Unrolls the loop that follows, so that limbs stay in registers.
#define EC_UNROLL _Pragma("GCC unroll 19")

/// Inlines a function, for the same reason.
#define EC_INLINE [[gnu::always_inline]] inline

namespace ns3::ecc
{

// Arithmetic on integers of N 64-bit limbs. No branch or address here depends on a value.

/// An integer, least significant limb first.
template <size_t N>
using Limbs = std::array<uint64_t, N>;

/// @return the low limb of a * b + c + carry; the high limb replaces carry
EC_INLINE uint64_t
MulAdd(uint64_t a, uint64_t b, uint64_t c, uint64_t& carry)
{
    const __uint128_t sum = __uint128_t{a} * b + c + carry;
    carry = sum >> 64;
    return sum;
}

/// @return all ones if the bit is 1, else zero
EC_INLINE uint64_t
MaskOf(uint64_t bit)
{
    uint64_t mask = 0 - bit;
    asm("" : "+r"(mask)); // keeps the optimiser from turning the mask back into a branch
    return mask;
}

/// @return all ones if x = 0, else zero
EC_INLINE uint64_t
MaskIfZero(uint64_t x)
{
    return MaskOf((~x & (x - 1)) >> 63);
}

/// @return a if the mask is all ones, or b if it is zero
template <size_t N>
EC_INLINE Limbs<N>
Select(uint64_t mask, const Limbs<N>& a, const Limbs<N>& b)
{
    Limbs<N> chosen;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        chosen[i] = b[i] ^ (mask & (a[i] ^ b[i]));
    }
    return chosen;
}

/// a += b. @return the carry
template <size_t N>
EC_INLINE uint64_t
AddLimbs(Limbs<N>& a, const Limbs<N>& b)
{
#ifdef __x86_64__
    unsigned char carry = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        unsigned long long sum;
        carry = _addcarry_u64(carry, a[i], b[i], &sum);
        a[i] = sum;
    }
#else
    uint64_t carry = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        a[i] = MulAdd(a[i], 1, b[i], carry);
    }
#endif
    return carry;
}

/// a -= b. @return the borrow
template <size_t N>
EC_INLINE uint64_t
SubLimbs(Limbs<N>& a, const Limbs<N>& b)
{
#ifdef __x86_64__
    unsigned char borrow = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        unsigned long long difference;
        borrow = _subborrow_u64(borrow, a[i], b[i], &difference);
        a[i] = difference;
    }
#else
    uint64_t borrow = 0;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        const __uint128_t difference = __uint128_t{a[i]} - b[i] - borrow;
        a[i] = difference;
        borrow = difference >> 127;
    }
#endif
    return borrow;
}

/// a += b if the bit is 1. @return the carry
template <size_t N>
EC_INLINE uint64_t
AddLimbsIf(uint64_t bit, Limbs<N>& a, const Limbs<N>& b)
{
    const uint64_t mask = MaskOf(bit);
    Limbs<N> masked;
    EC_UNROLL
    for (size_t i = 0; i < N; ++i)
    {
        masked[i] = b[i] & mask;
        asm("" : "+r"(masked[i])); // done now, not in the middle of the carry chain
    }
    return AddLimbs(a, masked);
}

/// @return (carry * 2^(64N) + a) mod p, for a value below 2p
template <size_t N>
EC_INLINE Limbs<N>
ReduceOnce(Limbs<N> a, uint64_t carry, const Limbs<N>& p)
{
    const uint64_t borrow = SubLimbs(a, p);
    AddLimbsIf(borrow ^ carry, a, p);
    return a;
}

/// @return a + b mod p, for a + b < 2p
template <size_t N>
EC_INLINE Limbs<N>
AddMod(Limbs<N> a, const Limbs<N>& b, const Limbs<N>& p)
{
    const uint64_t carry = AddLimbs(a, b);
    return ReduceOnce(a, carry, p);
}

/// @return a - b mod p, for a and b below p
template <size_t N>
EC_INLINE Limbs<N>
SubMod(Limbs<N> a, const Limbs<N>& b, const Limbs<N>& p)
{
    const uint64_t borrow = SubLimbs(a, b);
    AddLimbsIf(borrow, a, p);
    return a;
}

} // namespace ns3::ecc

#endif // EC_LIMBS_H
