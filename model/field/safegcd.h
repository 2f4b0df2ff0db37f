// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SAFEGCD_H
#define EC_SAFEGCD_H

#include <cstddef>
#include <cstdint>

namespace ns3::ecc
{

/**
 * inverse = 1/a mod p, for an odd p of `size` limbs and 0 < a < p coprime to it, by the division
 * steps of Bernstein and Yang. This form stops as soon as it can, so its time depends on a.
 */
void InvertBySafegcd(uint64_t* inverse, const uint64_t* a, const uint64_t* p, size_t size);

} // namespace ns3::ecc

#endif // EC_SAFEGCD_H
