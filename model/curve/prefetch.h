// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PREFETCH_H
#define EC_PREFETCH_H

#include "ns3/ec-point.h"

#include <algorithm>

namespace ns3::ecc
{

/// Starts to load a table entry. M-ary tables outgrow the nearest caches, and are read at random.
[[gnu::always_inline]] inline void // otherwise GCC sees no effect, and drops the call
Prefetch(PointView entry, size_t limbsInCoordinate)
{
    const size_t last = 2 * limbsInCoordinate - 1;
    for (size_t limb = 0; entry.limbs && limb < last + 8; limb += 8)
    {
        __builtin_prefetch(entry.limbs + std::min(limb, last));
    }
}

} // namespace ns3::ecc

#endif // EC_PREFETCH_H
