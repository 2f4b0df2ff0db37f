// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-collector.h"

#include "../model/curve/openssl-bridge.h"

#include "ns3/ec-energy-model.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <openssl/evp.h>

namespace ns3::ecc
{

EcCollector::EcCollector(const ApplicationContainer& applications)
{
    for (uint32_t i = 0; i < applications.GetN(); ++i)
    {
        const auto application = DynamicCast<EcElGamalApplication>(applications.Get(i));
        if (!application)
        {
            continue;
        }
        m_nodes.push_back(application->GetNode());
        const auto listen = [&](const std::string& source, auto member) {
            application->TraceConnectWithoutContext(source, MakeCallback(member, this));
        };
        listen("Created", &EcCollector::OnCreated);
        listen("Encrypted", &EcCollector::OnEncrypted);
        listen("Received", &EcCollector::OnReceived);
        listen("Decrypted", &EcCollector::OnDecrypted);
        listen("Rejected", &EcCollector::OnRejected);
        listen("PacketRejected", &EcCollector::OnPacketRejected);
        listen("Tx", &EcCollector::OnTx);
        listen("Job", &EcCollector::OnJob);
    }
}

RunSummary
EcCollector::Summarize() const
{
    RunSummary summary = m_totals;
    Time start = Time::Max();
    std::optional<Time> lastReceived;
    std::optional<Time> lastDecrypted;
    std::vector<Time> latencies;
    __int128_t latencySum = 0;
    for (const auto& [key, entry] : m_entries)
    {
        const MessageRecord& message = entry.record;
        const Outcome outcome = message.outcome;
        ++summary.messagesSent;
        summary.messagesVerified += outcome == Outcome::VERIFIED;
        summary.messagesLost += outcome == Outcome::LOST;
        summary.messagesRejected += outcome == Outcome::REJECTED;
        summary.messagesAltered += outcome == Outcome::ALTERED;
        summary.messagesEncrypted += message.encrypted.has_value();
        summary.faults +=
            !message.changed && (outcome == Outcome::REJECTED || outcome == Outcome::ALTERED);
        summary.plaintextBytes += message.bytes;
        start = std::min(start, message.created);
        lastReceived = std::max(lastReceived, message.received);
        lastDecrypted = std::max(lastDecrypted, message.decrypted);
        if (outcome == Outcome::VERIFIED || outcome == Outcome::ALTERED)
        {
            latencies.push_back(*message.decrypted - message.created);
            latencySum += latencies.back().GetTimeStep();
        }
    }
    if (lastReceived)
    {
        summary.comTime = *lastReceived - start;
    }
    if (lastDecrypted)
    {
        summary.simTime = *lastDecrypted - start;
    }
    if (const size_t count = latencies.size(); count > 0)
    {
        std::sort(latencies.begin(), latencies.end());
        summary.latencyMean = TimeStep((latencySum + count / 2) / count);
        summary.latencyP95 = latencies[(95 * count + 99) / 100 - 1];
    }
    summary.energy = 0;
    for (const auto& node : m_nodes)
    {
        const auto model = EcEnergyModel::Find(node);
        summary.energy = model && summary.energy
                             ? std::optional(*summary.energy + model->GetConsumptionAt(m_lastJob))
                             : std::nullopt;
    }
    return summary;
}

std::vector<MessageRecord>
EcCollector::GetMessages() const
{
    std::vector<MessageRecord> messages;
    messages.reserve(m_entries.size());
    for (const auto& [key, entry] : m_entries)
    {
        messages.push_back(entry.record);
    }
    return messages;
}

EcCollector::Digest
EcCollector::Hash(const Bytes& bytes)
{
    Digest digest;
    CheckOpenSsl(
        EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr));
    return digest;
}

EcCollector::Entry*
EcCollector::Find(const MessageId& id)
{
    const auto found = m_entries.find({id.sender, id.receiver, id.sequence});
    return found == m_entries.end() ? nullptr : &found->second;
}

void
EcCollector::OnCreated(const MessageId& id, uint32_t bytes)
{
    MessageRecord& message = m_entries[{id.sender, id.receiver, id.sequence}].record;
    message.id = id;
    message.bytes = bytes;
    message.created = Simulator::Now();
}

void
EcCollector::OnEncrypted(const MessageId& id, const Bytes& plaintext, const Bytes& ciphertext)
{
    if (Entry* entry = Find(id))
    {
        entry->record.encrypted = Simulator::Now();
        entry->plaintext = Hash(plaintext);
        entry->ciphertext = Hash(ciphertext);
    }
}

void
EcCollector::OnReceived(const MessageId& id, uint32_t bytes, const Bytes& ciphertext)
{
    if (Entry* entry = Find(id))
    {
        entry->record.received = Simulator::Now();
        entry->record.changed =
            bytes != entry->record.bytes || Hash(ciphertext) != entry->ciphertext;
    }
}

void
EcCollector::OnDecrypted(const MessageId& id, const Bytes& plaintext)
{
    if (Entry* entry = Find(id))
    {
        entry->record.decrypted = Simulator::Now();
        entry->record.outcome =
            Hash(plaintext) == entry->plaintext ? Outcome::VERIFIED : Outcome::ALTERED;
    }
}

void
EcCollector::OnRejected(const MessageId& id, const std::string& /* reason */)
{
    if (Entry* entry = Find(id))
    {
        entry->record.decrypted = Simulator::Now();
        entry->record.outcome = Outcome::REJECTED;
    }
}

void
EcCollector::OnPacketRejected(const std::string& /* reason */)
{
    ++m_totals.packetsRejected;
}

void
EcCollector::OnTx(Ptr<const Packet> packet)
{
    m_totals.ciphertextBytes += packet->GetSize();
}

void
EcCollector::OnJob(const JobReport& report)
{
    m_lastJob = Simulator::Now();
    if (report.kind == JobKind::DECRYPT)
    {
        m_totals.decTime += report.charged;
        m_totals.hostDecTime += report.work.hostTime;
        return;
    }
    m_totals.encTime += report.charged;
    m_totals.hostEncTime += report.work.hostTime;
    m_totals.counts += report.work.counts;
    if (report.kind == JobKind::PRECOMPUTE)
    {
        m_totals.precomputeTime += report.charged;
        m_totals.window =
            m_totals.window == 0 ? report.window : std::min(m_totals.window, report.window);
        m_totals.tableBytes = std::max(m_totals.tableBytes, report.tableBytes);
    }
}

} // namespace ns3::ecc
