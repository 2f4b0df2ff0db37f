// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-elgamal-header.h"

#include "ns3/crc32.h"

#include <array>

namespace ns3::ecc
{

NS_OBJECT_ENSURE_REGISTERED(EcElGamalHeader);

namespace
{

constexpr size_t FIRST_WORD = 6; // after "EC", version, scheme, flags and field size
constexpr size_t CHECKSUM = EcElGamalHeader::SIZE - 4;

uint32_t
ReadWord(const uint8_t* bytes)
{
    return uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

void
WriteWord(uint8_t* bytes, uint32_t word)
{
    for (size_t i = 0; i < 4; ++i)
    {
        bytes[i] = word >> 8 * (3 - i);
    }
}

/// The 32-bit fields, in their order on the wire.
std::array<uint32_t*, 7>
WordsOf(EcElGamalHeader::Fields& f)
{
    return {&f.id.sender,
            &f.id.receiver,
            &f.id.sequence,
            &f.plaintextBytes,
            &f.bodyBytes,
            &f.offset,
            &f.length};
}

} // namespace

std::ostream&
operator<<(std::ostream& os, const MessageId& id)
{
    const bool broadcast = id.receiver == MessageId::EVERYONE;
    return os << id.sender << '-' << (broadcast ? "all" : std::to_string(id.receiver)) << '-'
              << id.sequence;
}

EcElGamalHeader::EcElGamalHeader(const Fields& fields)
    : m_fields(fields)
{
}

std::optional<EcElGamalHeader::Fields>
EcElGamalHeader::Parse(const uint8_t* bytes)
{
    if (bytes[0] != 'E' || bytes[1] != 'C' || bytes[2] != VERSION ||
        ReadWord(bytes + CHECKSUM) != CRC32Calculate(bytes, CHECKSUM))
    {
        return std::nullopt;
    }
    Fields fields;
    fields.scheme = bytes[3];
    fields.flags = bytes[4];
    fields.fieldBytes = bytes[5];
    const auto words = WordsOf(fields);
    for (size_t i = 0; i < words.size(); ++i)
    {
        *words[i] = ReadWord(bytes + FIRST_WORD + 4 * i);
    }
    if (uint64_t{fields.offset} + fields.length > fields.bodyBytes)
    {
        return std::nullopt;
    }
    return fields;
}

const std::optional<EcElGamalHeader::Fields>&
EcElGamalHeader::GetFields() const
{
    return m_fields;
}

TypeId
EcElGamalHeader::GetTypeId()
{
    static TypeId tid = TypeId("ns3::ecc::EcElGamalHeader")
                            .SetParent<Header>()
                            .SetGroupName("EcElGamal")
                            .AddConstructor<EcElGamalHeader>();
    return tid;
}

TypeId
EcElGamalHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
EcElGamalHeader::GetSerializedSize() const
{
    return SIZE;
}

void
EcElGamalHeader::Serialize(Buffer::Iterator start) const
{
    Fields fields = m_fields.value_or(Fields{});
    std::array<uint8_t, SIZE> bytes{'E',
                                    'C',
                                    VERSION,
                                    fields.scheme,
                                    fields.flags,
                                    fields.fieldBytes};
    const auto words = WordsOf(fields);
    for (size_t i = 0; i < words.size(); ++i)
    {
        WriteWord(&bytes[FIRST_WORD + 4 * i], *words[i]);
    }
    WriteWord(&bytes[CHECKSUM], CRC32Calculate(bytes.data(), CHECKSUM));
    start.Write(bytes.data(), SIZE);
}

uint32_t
EcElGamalHeader::Deserialize(Buffer::Iterator start)
{
    m_fields.reset();
    if (start.GetRemainingSize() < SIZE)
    {
        return 0;
    }
    std::array<uint8_t, SIZE> bytes{};
    start.Read(bytes.data(), SIZE);
    m_fields = Parse(bytes.data());
    return SIZE;
}

void
EcElGamalHeader::Print(std::ostream& os) const
{
    if (!m_fields)
    {
        os << "unreadable";
        return;
    }
    os << "message " << m_fields->id << ", " << m_fields->length << " bytes at " << m_fields->offset
       << " of " << m_fields->bodyBytes;
}

} // namespace ns3::ecc
