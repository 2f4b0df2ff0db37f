// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_NUMBER_THEORY_H
#define EC_NUMBER_THEORY_H

#include "integer.h"

#include <optional>

namespace ns3::ecc
{

/// inverse = 1/a mod p, by GMP's extended gcd, for 0 < a < p of `size` limbs. Does not allocate.
void InvertByGmp(uint64_t* inverse, const uint64_t* a, const uint64_t* p, size_t size);

/// @return the Legendre symbol (a/p), for integers of `size` limbs. Does not allocate.
int LegendreOfLimbs(const uint64_t* a, const uint64_t* p, size_t size);

/// @return whether n passes the Baillie-PSW test, which no known composite does
bool IsPrime(const Integer& n);

/// @return a square root of a modulo an odd prime, if there is one (Tonelli and Shanks)
std::optional<Integer> SqrtMod(const Integer& a, const Integer& p);

} // namespace ns3::ecc

#endif // EC_NUMBER_THEORY_H
