// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TABLE_SCAN_H
#define EC_TABLE_SCAN_H

#include "../field/limbs.h"

#include <cstring>

namespace ns3::ecc
{

// Reads a secret entry of a table by reading them all.

/// out = entry `wanted` - 1 of `count` entries of W limbs each; zero if `wanted` is 0
template <size_t W>
EC_INLINE void
ScanEntries(const uint64_t* entries, size_t count, uint32_t wanted, uint64_t* out)
{
    using Lanes [[gnu::vector_size(32)]] = uint32_t;
    using Tail [[gnu::vector_size(16)]] = uint32_t;
    static_assert(W % 2 == 0);
    Lanes chosen[W / 4] = {};
    Tail tail{};
    Lanes position{};
#pragma GCC unroll 4
    for (size_t entry = 0; entry < count; ++entry, entries += W)
    {
        position += 1;
        const auto mask = reinterpret_cast<Lanes>(position == wanted);
        EC_UNROLL
        for (size_t i = 0; i < W / 4; ++i)
        {
            Lanes limbs;
            std::memcpy(&limbs, entries + 4 * i, sizeof(limbs));
            chosen[i] |= limbs & mask;
        }
        if constexpr (W % 4 != 0)
        {
            Tail limbs;
            std::memcpy(&limbs, entries + W - 2, sizeof(limbs));
            tail |= limbs & Tail{mask[0], mask[1], mask[2], mask[3]};
        }
    }
    std::memcpy(out, chosen, sizeof(chosen));
    std::memcpy(out + W / 4 * 4, &tail, W % 4 * 8);
}

/// The same, compiled for AVX2.
template <size_t W>
#ifdef __x86_64__
[[gnu::target("avx2")]]
#endif
void
ScanEntriesWide(const uint64_t* entries, size_t count, uint32_t wanted, uint64_t* out)
{
    ScanEntries<W>(entries, count, wanted, out);
}

/// The same, for a width that is known only at run time.
inline void
ScanEntries(const uint64_t* entries, size_t width, size_t count, uint32_t wanted, uint64_t* out)
{
    std::memset(out, 0, 8 * width);
    for (size_t entry = 0; entry < count; ++entry)
    {
        const uint64_t mask = MaskIfZero((entry + 1) ^ wanted);
        for (size_t i = 0; i < width; ++i)
        {
            out[i] |= entries[entry * width + i] & mask;
        }
    }
}

} // namespace ns3::ecc

#endif // EC_TABLE_SCAN_H
