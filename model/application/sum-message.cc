// SPDX-License-Identifier: GPL-2.0-only

#include "sum-message.h"

#include "ns3/ec-error.h"
#include "ns3/ec-threshold.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

// The first byte has the version in its high half, then these two flags, then the kind.
constexpr uint8_t FLAG_COMPRESSED = 8;
constexpr uint8_t FLAG_PARTIAL = 4;
constexpr uint8_t KIND_MASK = 3;

} // namespace

SumFormat::SumFormat(const Curve& curve, bool compressed, uint8_t values)
    : m_compressed(compressed),
      m_values(values),
      m_fieldBytes(curve.GetFieldBytes()),
      m_itemBytes{2 * GetEncodedBytes(curve, compressed),
                  GetEncodedBytes(curve, compressed),
                  GetShareBytes(curve, compressed)}
{
}

size_t
SumFormat::GetBytes(SumMessage::Kind kind) const
{
    return HEADER_BYTES + m_values * m_itemBytes.at(kind);
}

Bytes
SumFormat::Write(const SumMessage& message) const
{
    Bytes bytes{GetType(message.kind), m_fieldBytes, m_values, 0, 0, 0, 0};
    Scalar(message.round).ToBytes(&bytes[3], 4);
    for (const Bytes& item : message.items)
    {
        bytes.insert(bytes.end(), item.begin(), item.end());
    }
    const std::vector<bool>& present = message.present;
    if (std::count(present.begin(), present.end(), false) > 0)
    {
        bytes[0] |= FLAG_PARTIAL;
        const size_t list = bytes.size();
        bytes.resize(list + (present.size() + 7) / 8);
        for (size_t i = 0; i < present.size(); ++i)
        {
            bytes[list + i / 8] |= present[i] ? 0x80 >> i % 8 : 0;
        }
    }
    return bytes;
}

SumMessage
SumFormat::Read(const Bytes& bytes, size_t meters) const
{
    if (bytes.size() < HEADER_BYTES || (bytes[0] & KIND_MASK) > SumMessage::SHARES)
    {
        throw RejectedError("it is no message of a sum");
    }
    SumMessage message{static_cast<SumMessage::Kind>(bytes[0] & KIND_MASK), 0, {}};
    const bool partial = message.kind == SumMessage::SUM && (bytes[0] & FLAG_PARTIAL);
    if (bytes[0] != (GetType(message.kind) | (partial ? FLAG_PARTIAL : 0)) ||
        bytes[1] != m_fieldBytes || bytes[2] != m_values)
    {
        throw RejectedError("the message has another format");
    }
    const size_t list = GetBytes(message.kind);
    if (bytes.size() != list + (partial ? (meters + 7) / 8 : 0))
    {
        throw RejectedError("the message has the wrong length");
    }
    for (size_t i = 3; i < HEADER_BYTES; ++i)
    {
        message.round = message.round << 8 | bytes[i];
    }
    const size_t itemBytes = m_itemBytes[message.kind];
    for (size_t at = HEADER_BYTES; at < list; at += itemBytes)
    {
        message.items.emplace_back(bytes.begin() + at, bytes.begin() + at + itemBytes);
    }
    message.present.assign(message.kind == SumMessage::SUM ? meters : 0, true);
    for (size_t i = 0; partial && i < meters; ++i)
    {
        message.present[i] = bytes[list + i / 8] & 0x80 >> i % 8;
    }
    return message;
}

uint8_t
SumFormat::GetType(SumMessage::Kind kind) const
{
    return VERSION << 4 | (m_compressed ? FLAG_COMPRESSED : 0) | kind;
}

} // namespace ns3::ecc
