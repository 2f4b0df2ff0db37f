// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PRIMES_H
#define EC_PRIMES_H

#include "limbs.h"

namespace ns3::ecc
{

// The primes that have a fixed-width field. Each gives its modulus P, says whether elements are
// held in Montgomery form (x * 2^(64 LIMBS) mod P), and reduces a product of two elements.

/// secp256k1's prime, 2^256 - C.
struct PrimeK256
{
    static constexpr size_t LIMBS = 4;
    static constexpr bool MONTGOMERY = false;
    static constexpr uint64_t C = 0x1000003d1;
    static constexpr Limbs<4> P{0 - C, ~0ULL, ~0ULL, ~0ULL};

    /// Since 2^256 = C, the high half folds into the low one; two folds leave less than 2P.
    static Limbs<4> Reduce(const Limbs<8>& t)
    {
        Limbs<4> r;
        uint64_t top = 0;
        EC_UNROLL
        for (size_t i = 0; i < 4; ++i)
        {
            r[i] = MulAdd(t[4 + i], C, t[i], top);
        }
        uint64_t high = 0;
        const uint64_t low = MulAdd(top, C, 0, high);
        const uint64_t carry = AddLimbs(r, {low, high, 0, 0});
        return ReduceOnce(r, carry, P);
    }
};

/// secp256r1's prime, 2^256 - 2^224 + 2^192 + 2^96 - 1.
struct PrimeP256
{
    static constexpr size_t LIMBS = 4;
    static constexpr bool MONTGOMERY = true;
    static constexpr Limbs<4> P{~0ULL, 0xffffffff, 0, 0xffffffff00000001};

    /// Since P = -1 mod 2^64, Montgomery's factor is 1, and three limbs of P need only shifts.
    static Limbs<4> Reduce(const Limbs<8>& t)
    {
        return MontgomeryReduce(t, P, 1);
    }
};

/// secp384r1's prime, 2^384 - 2^128 - 2^96 + 2^32 - 1.
struct PrimeP384
{
    static constexpr size_t LIMBS = 6;
    static constexpr bool MONTGOMERY = true;
    static constexpr Limbs<6> P{0xffffffff, 0xffffffff00000000, ~1ULL, ~0ULL, ~0ULL, ~0ULL};

    /// Since P = 2^32 - 1 mod 2^64, Montgomery's factor is 2^32 + 1.
    static Limbs<6> Reduce(const Limbs<12>& t)
    {
        return MontgomeryReduce(t, P, 0x100000001);
    }
};

/// secp521r1's prime, 2^521 - 1.
struct PrimeP521
{
    static constexpr size_t LIMBS = 9;
    static constexpr bool MONTGOMERY = false;
    static constexpr Limbs<9> P{~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, 0x1ff};

    /// Since 2^521 = 1, the bits above 521 are added to those below.
    static Limbs<9> Reduce(const Limbs<18>& t)
    {
        Limbs<9> low;
        Limbs<9> high;
        EC_UNROLL
        for (size_t i = 0; i < 9; ++i)
        {
            low[i] = t[i] & P[i];
            high[i] = t[8 + i] >> 9 | t[9 + i] << 55;
        }
        AddLimbs(low, high);
        return ReduceOnce(low, 0, P);
    }
};

} // namespace ns3::ecc

#endif // EC_PRIMES_H
