// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SCALAR_H
#define EC_SCALAR_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-curves
/// @{

/// A string of bytes.
using Bytes = std::vector<uint8_t>;

/// The size of the largest field, in bits.
constexpr unsigned MAX_FIELD_BITS = 1024;

/// A non-negative integer of fixed width: a scalar, a coordinate or a curve parameter.
struct Scalar
{
    /// One limb more than the largest field, since a group's order can exceed p.
    static constexpr size_t LIMBS = MAX_FIELD_BITS / 64 + 1;

    /// Makes a small scalar.
    Scalar(uint64_t value = 0)
        : limbs{value}
    {
    }

    /// @return the value of decimal or 0x hex text. Throws InputError if it is negative, or does
    ///         not fit in LIMBS limbs.
    static Scalar Parse(const std::string& text);

    /// @return the value of at most 8 * LIMBS big-endian bytes
    static Scalar FromBytes(const uint8_t* bytes, size_t size);

    /// Writes the low `size` bytes, big-endian.
    void ToBytes(uint8_t* bytes, size_t size) const;

    /// @return the value in decimal
    std::string ToString() const;

    /// @return the position of the highest one-bit plus one; 0 for zero
    unsigned GetBitLength() const;

    /// @return `count` bits, at most 32, from a position upwards; bits past the end are zero
    uint32_t GetBits(unsigned position, unsigned count) const
    {
        const size_t limb = position / 64;
        const __uint128_t low = limb < LIMBS ? limbs[limb] : 0;
        const __uint128_t high = limb + 1 < LIMBS ? limbs[limb + 1] : 0;
        return ((high << 64 | low) >> position % 64) & ((uint64_t{1} << count) - 1);
    }

    /// @return one bit
    bool GetBit(unsigned position) const
    {
        return position < 64 * LIMBS && (limbs[position / 64] >> position % 64 & 1);
    }

    std::array<uint64_t, LIMBS> limbs; ///< Least significant first
};

bool operator==(const Scalar& a, const Scalar& b); ///< Compares values
bool operator!=(const Scalar& a, const Scalar& b); ///< Compares values
bool operator<(const Scalar& a, const Scalar& b);  ///< Compares values

/// @}

} // namespace ns3::ecc

#endif // EC_SCALAR_H
