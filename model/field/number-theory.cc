// SPDX-License-Identifier: GPL-2.0-only

#include "number-theory.h"

#include <algorithm>

namespace ns3::ecc
{

void
InvertByGmp(uint64_t* inverse, const uint64_t* a, const uint64_t* p, size_t size)
{
    // mpn_gcdext destroys its operands, and gives s with u*s + v*t = 1 and |s| < v/2.
    std::array<mp_limb_t, Scalar::LIMBS + 1> u{};
    std::array<mp_limb_t, Scalar::LIMBS + 1> v{};
    std::array<mp_limb_t, Scalar::LIMBS + 1> gcd{};
    std::array<mp_limb_t, Scalar::LIMBS + 1> s{};
    std::copy_n(a, size, u.begin());
    std::copy_n(p, size, v.begin());
    mp_size_t signedSize = 0;
    mpn_gcdext(gcd.data(), s.data(), &signedSize, u.data(), size, v.data(), size);
    std::fill(s.begin() + std::abs(signedSize), s.end(), 0);
    if (signedSize < 0)
    {
        mpn_sub_n(s.data(), ToGmp(p), s.data(), size);
    }
    std::copy_n(s.begin(), size, inverse);
}

int
LegendreOfLimbs(const uint64_t* a, const uint64_t* p, size_t size)
{
    mpz_t top;
    mpz_t bottom;
    return mpz_jacobi(mpz_roinit_n(top, ToGmp(a), size), mpz_roinit_n(bottom, ToGmp(p), size));
}

bool
IsPrime(const Integer& n)
{
    return mpz_probab_prime_p(n.get_mpz_t(), 25) > 0;
}

std::optional<Integer>
SqrtMod(const Integer& a, const Integer& p)
{
    const int symbol = mpz_jacobi(a.get_mpz_t(), p.get_mpz_t());
    if (symbol <= 0)
    {
        return symbol == 0 ? std::optional<Integer>(0) : std::nullopt;
    }
    // With p - 1 = q * 2^e, keep root^2 = a * error, and halve the order of error until it is 1.
    const Integer even = p - 1;
    unsigned e = mpz_scan1(even.get_mpz_t(), 0);
    const Integer q = even >> e;
    const Integer half = PowMod(a, q >> 1, p);
    Integer root = a * half % p;
    Integer error = root * half % p;
    if (error == 1)
    {
        return root;
    }
    Integer generator = 2;
    while (mpz_jacobi(generator.get_mpz_t(), p.get_mpz_t()) != -1)
    {
        ++generator;
    }
    generator = PowMod(generator, q, p);
    while (error != 1)
    {
        unsigned logOrder = 0;
        for (Integer power = error; power != 1; power = power * power % p)
        {
            ++logOrder;
        }
        const Integer step = PowMod(generator, Integer(1) << (e - logOrder - 1), p);
        generator = step * step % p;
        root = root * step % p;
        error = error * generator % p;
        e = logOrder;
    }
    return root;
}

} // namespace ns3::ecc
