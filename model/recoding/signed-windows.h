// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SIGNED_WINDOWS_H
#define EC_SIGNED_WINDOWS_H

#include <cstddef>
#include <cstdint>

namespace ns3::ecc
{

/// @return the digits of radix 2^w that a number of this many bits needs, once they have signs
constexpr size_t
CountSignedWindows(unsigned bits, unsigned w)
{
    return bits / w + 1;
}

/**
 * Writes `count` digits of radix 2^w, each from -2^(w-1) to 2^(w-1) (Booth). A window whose top bit
 * is set borrows from the next. No branch or address depends on the number.
 */
inline void
WriteSignedWindows(const uint64_t* limbs, size_t size, unsigned w, int32_t* digits, size_t count)
{
    uint32_t carry = 0;
    for (size_t i = 0, bit = 0; i < count; ++i, bit += w)
    {
        const __uint128_t low = bit / 64 < size ? limbs[bit / 64] : 0;
        const __uint128_t high = bit / 64 + 1 < size ? limbs[bit / 64 + 1] : 0;
        const uint32_t window = (high << 64 | low) >> bit % 64 & ((1U << w) - 1);
        const uint32_t top = window >> (w - 1);
        digits[i] = static_cast<int32_t>(window + carry - (top << w));
        carry = top;
    }
}

} // namespace ns3::ecc

#endif // EC_SIGNED_WINDOWS_H
