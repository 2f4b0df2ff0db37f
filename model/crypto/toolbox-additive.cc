// SPDX-License-Identifier: GPL-2.0-only

// The toolbox's steps for additive EC-ElGamal and its threshold decryption.

#include "table-store.h"

#include "ns3/ec-toolbox.h"

namespace ns3::ecc
{

EncryptedValues
Toolbox::EncryptValues(const Multiplier& key, const std::vector<int64_t>& values)
{
    NoteStep("keygen", 2 * values.size()); // kG and mG
    NoteStep("ecdh", values.size());
    NoteStep("point-add", values.size());
    return ecc::EncryptValues(m_group, {m_tables.GetGenerator(m_group), key}, values, m_random);
}

void
Toolbox::AddValues(EncryptedValues& sum, const EncryptedValues& term)
{
    const size_t additions = sum.empty() ? 0 : 2 * term.size();
    ecc::AddValues(m_group, sum, term);
    NoteStep("point-add", additions);
}

void
Toolbox::SubtractValues(EncryptedValues& sum, const EncryptedValues& term)
{
    const size_t additions = sum.empty() ? 0 : 2 * term.size();
    ecc::SubtractValues(m_group, sum, term);
    NoteStep("point-add", additions);
}

void
Toolbox::ScaleValues(EncryptedValues& values, int64_t factor)
{
    NoteStep("ecdh", 2 * values.size());
    Multiplier& multiplier = m_tables.GetPassing();
    ecc::ScaleValues(m_group, multiplier, values, factor);
    m_tables.NotePassing(multiplier);
}

void
Toolbox::RerandomizeValues(const Multiplier& key, EncryptedValues& values)
{
    NoteStep("keygen", values.size());
    NoteStep("ecdh", values.size());
    NoteStep("point-add", 2 * values.size());
    ecc::RerandomizeValues(m_group, {m_tables.GetGenerator(m_group), key}, values, m_random);
}

void
Toolbox::NormalizeValues(EncryptedValues& values)
{
    ecc::NormalizeValues(m_group, values);
}

Bytes
Toolbox::EncodeValues(const EncryptedValues& values, bool compressed)
{
    return ecc::EncodeValues(m_group, values, compressed);
}

EncryptedValues
Toolbox::DecodeValues(const Bytes& bytes, bool compressed)
{
    return ecc::DecodeValues(m_group, bytes, compressed);
}

std::shared_ptr<const LogTable>
Toolbox::KeepLogTable(unsigned bits, uint64_t expectedSums)
{
    const OperationCounts before = m_group.GetCounts();
    auto logs = m_tables.KeepLogs(m_group, bits, expectedSums);
    NoteAdditionsSince(before);
    return logs;
}

std::optional<int64_t>
Toolbox::DecryptValue(const KeyPair& mine, const ValueCiphertext& ciphertext, const LogTable& logs)
{
    NoteStep("ecdh");
    NoteStep("point-add");
    Multiplier& multiplier = m_tables.GetPassing();
    const Point point = UnmaskValue(m_group, multiplier, mine.secret, ciphertext);
    m_tables.NotePassing(multiplier);
    return FindLog(point, logs);
}

DecryptionShare
Toolbox::MakeShare(const KeyShare& mine, const Point& c1)
{
    NoteStep("keygen");
    NoteStep("ecdh", 2);
    NoteStep("scalar-multiply");
    NoteStep("scalar-add");
    const Multiplier& generator = m_tables.GetGenerator(m_group);
    Multiplier& multiplier = m_tables.GetPassing();
    const DecryptionShare share =
        ecc::MakeShare(m_group, generator, multiplier, mine, c1, m_random);
    m_tables.NotePassing(multiplier);
    return share;
}

bool
Toolbox::CheckShare(const Point& trusteeKey, const Point& c1, const DecryptionShare& share)
{
    NoteStep("multiply-and-add", 2);
    DoubleMultiplier& multiplier = m_tables.GetPassingDouble();
    const bool isRight = ecc::CheckShare(m_group, multiplier, trusteeKey, c1, share);
    m_tables.NotePassing(multiplier);
    return isRight;
}

Bytes
Toolbox::EncodeShare(const DecryptionShare& share, bool compressed)
{
    return ecc::EncodeShare(m_group, share, compressed);
}

DecryptionShare
Toolbox::DecodeShare(const Bytes& bytes, bool compressed)
{
    return ecc::DecodeShare(m_group, bytes, compressed);
}

std::optional<int64_t>
Toolbox::CombineShares(const ValueCiphertext& ciphertext,
                       const std::map<uint32_t, Point>& sharesByIndex,
                       const LogTable& logs)
{
    const uint64_t productsBefore = m_group.GetCounts().orderMuls;
    MultiMultiplier& multiplier = m_tables.GetPassingMulti();
    const Point point = UnmaskWithShares(m_group, multiplier, ciphertext, sharesByIndex);
    m_tables.NotePassing(multiplier);
    const size_t shares = sharesByIndex.size();
    NoteStep("scalar-add", shares * (shares - 1));
    NoteStep("scalar-multiply", m_group.GetCounts().orderMuls - productsBefore);
    NoteStep("scalar-invert");
    NoteStep("ecdh", shares);
    NoteStep("point-add", shares);
    return FindLog(point, logs);
}

std::optional<int64_t>
Toolbox::FindLog(const Point& point, const LogTable& logs)
{
    const OperationCounts before = m_group.GetCounts();
    const auto value = logs.Find(m_group, point);
    NoteAdditionsSince(before);
    return value;
}

void
Toolbox::NoteAdditionsSince(const OperationCounts& before)
{
    const OperationCounts& now = m_group.GetCounts();
    NoteStep("point-add",
             now.pointAdds + now.pointDoubles - before.pointAdds - before.pointDoubles);
}

} // namespace ns3::ecc
