// SPDX-License-Identifier: GPL-2.0-only

#include "compact-header.h"

namespace ns3::ecc
{

namespace
{

constexpr uint8_t PIECE = 0x20;
constexpr uint8_t BROADCAST = 0x10;
constexpr uint8_t SIGNED = 0x08;

/// LEB128: seven bits a byte, lowest first, with the top bit set on all bytes but the last.
void
WriteNumber(uint32_t number, Bytes& out)
{
    for (; number >= 0x80; number >>= 7)
    {
        out.push_back(0x80 | (number & 0x7f));
    }
    out.push_back(number);
}

/// Takes only the shortest form, so that a header has one size.
std::optional<uint32_t>
ReadNumber(const Bytes& bytes, size_t& at)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 32 && at < bytes.size(); shift += 7)
    {
        const uint8_t byte = bytes[at++];
        number |= uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80)
        {
            const bool sound = number <= UINT32_MAX && (byte > 0 || shift == 0);
            return sound ? std::optional<uint32_t>(number) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<CompactHeader>
CompactHeader::Parse(const Bytes& datagram)
{
    if (datagram.size() < WHOLE_SIZE || datagram[0] >> 6 != VERSION)
    {
        return std::nullopt;
    }
    CompactHeader header;
    header.scheme = datagram[0] & OTHER_SCHEME;
    header.sign = datagram[0] & SIGNED;
    header.broadcast = datagram[0] & BROADCAST;
    header.sequence = datagram[1] << 8 | datagram[2];
    size_t at = 3;
    if (!(datagram[0] & PIECE))
    {
        header.padding = datagram[at];
        return header;
    }
    const auto plaintextBytes = ReadNumber(datagram, at);
    const auto offset = ReadNumber(datagram, at);
    if (!plaintextBytes || !offset)
    {
        return std::nullopt;
    }
    header.place = {*plaintextBytes, *offset};
    return header;
}

Bytes
CompactHeader::Serialize() const
{
    Bytes bytes(WHOLE_SIZE);
    bytes[0] = VERSION << 6 | (place ? PIECE : 0) | (broadcast ? BROADCAST : 0) |
               (sign ? SIGNED : 0) | scheme;
    bytes[1] = sequence >> 8;
    bytes[2] = sequence & 0xff;
    bytes[3] = padding;
    if (place)
    {
        bytes.pop_back();
        WriteNumber(place->plaintextBytes, bytes);
        WriteNumber(place->offset, bytes);
    }
    return bytes;
}

uint32_t
CompactHeader::ExpandSequence(uint32_t latest) const
{
    const uint32_t ahead = (sequence - latest) & 0xffff;
    const uint32_t behind = 0x10000 - ahead;
    return behind <= 0x8000 && behind <= latest ? latest - behind : latest + ahead;
}

} // namespace ns3::ecc
