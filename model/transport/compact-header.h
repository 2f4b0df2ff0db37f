// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_COMPACT_HEADER_H
#define EC_COMPACT_HEADER_H

#include "ns3/ec-scalar.h"

#include <optional>

namespace ns3::ecc
{

/**
 * The header of a datagram on links where every byte counts. It leaves out what the receiver can
 * tell from the source address, the datagram's size and its own settings. The manual gives the
 * layout.
 */
struct CompactHeader
{
    static constexpr uint8_t VERSION = 2;      ///< In the top two bits, where the full header has 1
    static constexpr uint8_t OTHER_SCHEME = 7; ///< Stands for this wire number and all above
    static constexpr size_t WHOLE_SIZE = 4;    ///< Before a whole message

    /// Where a piece belongs.
    struct Place
    {
        uint32_t plaintextBytes; ///< The size of the whole message
        uint32_t offset;         ///< Of this piece in the body
    };

    /// @return the header at the start of a datagram, if there is one
    static std::optional<CompactHeader> Parse(const Bytes& datagram);

    /// @return its bytes
    Bytes Serialize() const;

    /// @return the whole sequence number: the one with these low bits that is nearest to `latest`
    uint32_t ExpandSequence(uint32_t latest) const;

    uint8_t scheme{0};            ///< The wire number, up to OTHER_SCHEME
    bool sign{false};             ///< Whether a signature ends the body
    bool broadcast{false};        ///< Whether the message is for everyone
    uint16_t sequence{0};         ///< The low bits of its number
    uint8_t padding{0};           ///< In a whole message: unused room for plaintext, in bytes
    std::optional<Place> place{}; ///< Of a piece
};

} // namespace ns3::ecc

#endif // EC_COMPACT_HEADER_H
