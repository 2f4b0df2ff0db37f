// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SYMMETRIC_H
#define EC_SYMMETRIC_H

#include "ns3/ec-group.h"

namespace ns3::ecc
{

// OpenSSL's symmetric primitives, with their bytes counted as the group's work.

constexpr size_t AES_GCM_SECRET_BYTES = 32 + 12; ///< A key and an IV
constexpr size_t AES_GCM_TAG_BYTES = 16;         ///< Ends each sealed message

/// @return `size` bytes from HKDF-SHA-256 with no salt (RFC 5869)
Bytes DeriveBytes(Group& group, Bytes secret, Bytes info, size_t size);

/// Appends a message under AES-256-GCM, and its tag.
void SealBytes(Group& group, const Bytes& keyAndIv, const Bytes& plaintext, Bytes& out);

/// @return the message in `size` sealed bytes, tag included, if the tag is right
std::optional<Bytes> OpenBytes(Group& group,
                               const Bytes& keyAndIv,
                               const uint8_t* sealed,
                               size_t size);

} // namespace ns3::ecc

#endif // EC_SYMMETRIC_H
