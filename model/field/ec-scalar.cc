// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-scalar.h"

#include "integer.h"
#include "limbs.h"

#include <cstring>

namespace ns3::ecc
{

namespace
{

/// Converts between the host's order of bytes and big-endian, in either direction.
uint64_t
SwapBigEndian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

} // namespace

Scalar
Scalar::Parse(const std::string& text)
{
    return ToScalar(ParseInteger(text));
}

Scalar
Scalar::FromBytes(const uint8_t* bytes, size_t size)
{
    Scalar value;
    for (size_t i = 0; i < size / 8; ++i)
    {
        uint64_t& limb = value.limbs.at(i);
        std::memcpy(&limb, bytes + size - 8 * (i + 1), 8);
        limb = SwapBigEndian(limb);
    }
    for (size_t i = size / 8 * 8; i < size; ++i)
    {
        value.limbs.at(i / 8) |= uint64_t{bytes[size - 1 - i]} << 8 * (i % 8);
    }
    return value;
}

void
Scalar::ToBytes(uint8_t* bytes, size_t size) const
{
    for (size_t i = 0; i < size / 8; ++i)
    {
        const uint64_t limb = SwapBigEndian(limbs.at(i));
        std::memcpy(bytes + size - 8 * (i + 1), &limb, 8);
    }
    for (size_t i = size / 8 * 8; i < size; ++i)
    {
        bytes[size - 1 - i] = limbs.at(i / 8) >> 8 * (i % 8);
    }
}

std::string
Scalar::ToString() const
{
    return ToInteger(*this).get_str();
}

unsigned
Scalar::GetBitLength() const
{
    for (size_t i = LIMBS; i-- > 0;)
    {
        if (limbs[i] != 0)
        {
            return 64 * (i + 1) - __builtin_clzll(limbs[i]);
        }
    }
    return 0;
}

bool
operator==(const Scalar& a, const Scalar& b)
{
    return a.limbs == b.limbs;
}

bool
operator!=(const Scalar& a, const Scalar& b)
{
    return a.limbs != b.limbs;
}

bool
operator<(const Scalar& a, const Scalar& b)
{
    auto difference = a.limbs;
    return SubLimbs(difference, b.limbs); // with no branch, so that it can serve for secrets
}

} // namespace ns3::ecc
