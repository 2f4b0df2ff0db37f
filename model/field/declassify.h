// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_DECLASSIFY_H
#define EC_DECLASSIFY_H

#include <cstddef>

namespace ns3::ecc
{

/// Called on values that come from a secret and may be known. The constant-time test sets it.
inline void (*g_onDeclassify)(const void* value, size_t size) = nullptr;

/// Marks a value that comes from a secret as one that the code may now branch on.
template <class T>
void
Declassify(T& value)
{
    if (g_onDeclassify)
    {
        g_onDeclassify(&value, sizeof(value));
    }
}

} // namespace ns3::ecc

#endif // EC_DECLASSIFY_H
