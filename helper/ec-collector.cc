// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-collector.h"

#include "../model/device/node-parts.h"
#include "message-tally.h"
#include "sum-ledger.h"

#include "ns3/ec-radio-energy-model.h"
#include "ns3/ec-run-failure.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::ecc
{

EcCollector::EcCollector(const ApplicationContainer& applications)
    : m_ledger(std::make_unique<MessageLedger>())
{
    for (uint32_t i = 0; i < applications.GetN(); ++i)
    {
        if (const auto application = DynamicCast<EcElGamalApplication>(applications.Get(i)))
        {
            m_ledger->Watch(application->GetEndpoint(), application->GetNode()->GetId());
            Watch(application->GetNode());
            // An application that was installed by hand puts its endpoint on the node only later.
            if (!application->GetEndpoint()->GetNode())
            {
                m_devices[application->GetNode()->GetId()].cryptos.push_back(
                    application->GetEndpoint()->GetCrypto());
            }
        }
        else if (const auto meter = DynamicCast<EcMeterApplication>(applications.Get(i)))
        {
            Watch(meter);
            Watch(meter->GetNode());
        }
    }
}

EcCollector::EcCollector(const NodeContainer& nodes)
    : m_ledger(std::make_unique<MessageLedger>())
{
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        if (const Ptr<Node> node = nodes.Get(i);
            node->GetObject<EcProcessor>() && m_devices.count(node->GetId()) == 0)
        {
            Watch(node);
            std::set<Ptr<EcEndpoint>> ofMeters;
            for (uint32_t j = 0; j < node->GetNApplications(); ++j)
            {
                if (const auto meter = DynamicCast<EcMeterApplication>(node->GetApplication(j)))
                {
                    Watch(meter);
                    ofMeters.insert(meter->GetEndpoint());
                }
            }
            for (const Ptr<EcEndpoint>& endpoint : NodeParts::Find<EcEndpoint>(node))
            {
                if (ofMeters.count(endpoint) == 0)
                {
                    m_ledger->Watch(endpoint, node->GetId());
                }
            }
        }
    }
}

EcCollector::~EcCollector() = default;

void
EcCollector::SetPathFinder(PathFinder findPath)
{
    m_ledger->GetLosses().SetPathFinder(std::move(findPath));
}

void
EcCollector::BlameLinks()
{
    m_ledger->GetLosses().BlameLinks();
}

RunSummary
EcCollector::Summarize() const
{
    ThrowIfRunFailed();
    MessageTally tally(m_ledger->GetTotals());
    ForEach([&](const MessageRecord& message) { tally.Add(message); });
    RunSummary summary = tally.Finish();
    auto [firstMessage, lastMessage] = m_ledger->GetSpan();
    uint64_t knownJobs = m_ledger->CountJobs();
    for (const auto& [tree, sums] : m_sums)
    {
        sums->AddTotals(summary);
        firstMessage = std::min(firstMessage, sums->GetFirstReading());
        knownJobs += sums->CountJobs();
    }
    const Time lastJob = std::max(m_lastJob, m_ledger->GetLastJob());
    if (const Time start = std::min(m_firstJob, firstMessage); start < Time::Max())
    {
        summary.duration = std::max(lastJob, lastMessage) - start;
    }
    summary.energySpan = lastJob;
    for (const auto& [id, device] : m_devices)
    {
        if (const auto radio = EcRadioEnergyModel::Find(device.summary.node))
        {
            summary.energySpan = std::max(summary.energySpan, radio->GetLastChange());
        }
    }
    uint64_t jobs = 0;
    Time busyTime;
    summary.energy = 0;
    for (const auto& [id, device] : m_devices)
    {
        const NodeSummary node = Complete(device, summary.energySpan);
        jobs += node.jobs;
        busyTime += node.busyTime;
        summary.energy = summary.energy && node.energy
                             ? std::optional(*summary.energy + *node.energy)
                             : std::nullopt;
        if (node.radioEnergy)
        {
            summary.radioEnergy = summary.radioEnergy.value_or(0) + *node.radioEnergy;
        }
        summary.nodes.push_back(node);
    }
    summary.ownJobs = jobs - std::min(jobs, knownJobs);
    summary.ownTime = std::max(Time(0), busyTime - summary.encTime - summary.decTime);
    summary.ownJobsRefused = m_refused;
    return summary;
}

std::vector<MessageRecord>
EcCollector::GetMessages() const
{
    std::vector<MessageRecord> messages;
    ForEach([&](const MessageRecord& message) { messages.push_back(message); });
    return messages;
}

std::vector<SumRecord>
EcCollector::GetSums() const
{
    std::vector<SumRecord> all;
    for (const auto& [tree, ledger] : m_sums)
    {
        const std::vector<SumRecord> sums = ledger->GetSums();
        all.insert(all.end(), sums.begin(), sums.end());
    }
    return all;
}

void
EcCollector::Watch(Ptr<EcMeterApplication> application)
{
    const SumTree* tree = &application->GetTree();
    auto ledger = std::find_if(m_sums.begin(), m_sums.end(), [&](const auto& entry) {
        return entry.first == tree;
    });
    if (ledger == m_sums.end())
    {
        ledger = m_sums.emplace(ledger, tree, std::make_unique<SumLedger>(*tree, *m_ledger));
    }
    ledger->second->Watch(application);
    m_ledger->Watch(application->GetEndpoint(),
                    application->GetNode()->GetId(),
                    /* carriesSums = */ true);
}

void
EcCollector::ForEach(const std::function<void(const MessageRecord&)>& visit) const
{
    m_ledger->ForEach(visit);
    for (const auto& [tree, sums] : m_sums)
    {
        sums->ForEach(visit);
    }
}

void
EcCollector::Watch(Ptr<Node> node)
{
    const auto [place, isNew] = m_devices.try_emplace(node->GetId());
    Device& device = place->second;
    device.summary.node = node;
    const auto processor = node->GetObject<EcProcessor>();
    if (!isNew || !processor)
    {
        return;
    }
    processor->TraceConnectWithoutContext(
        "Charged",
        MakeCallback(&EcCollector::OnCharged, this).Bind(&device.summary));
    processor->TraceConnectWithoutContext(
        "Halted",
        MakeCallback(&EcCollector::OnHalted, this).Bind(&device.summary));
    device.cryptos = NodeParts::Find<EcCrypto>(node);
    for (const Ptr<EcCrypto>& crypto : device.cryptos)
    {
        crypto->TraceConnectWithoutContext("Refused", MakeCallback(&EcCollector::OnRefused, this));
    }
}

void
EcCollector::OnCharged(NodeSummary* node, const Cost& cost, Time charged, bool /* finished */)
{
    ++node->jobs;
    node->busyTime += charged;
    if (cost.work)
    {
        node->counts += cost.work->counts;
    }
    m_lastJob = Simulator::Now();
    m_firstJob = std::min(m_firstJob, m_lastJob - charged);
}

void
EcCollector::OnHalted(NodeSummary* node)
{
    node->halted = Simulator::Now();
    m_ledger->GetLosses().NoteHalt(node->node->GetId());
}

void
EcCollector::OnRefused(const std::string& /* reason */)
{
    ++m_refused;
}

NodeSummary
EcCollector::Complete(const Device& device, Time end)
{
    NodeSummary node = device.summary;
    // A passing table lasts for one job, and jobs do not overlap, so only the largest counts.
    uint64_t passingBytes = 0;
    for (const Ptr<EcCrypto>& crypto : device.cryptos)
    {
        const TableMemory memory = crypto->GetMemory();
        node.ramBytes += memory.keptBytes;
        node.flashBytes += memory.flashBytes;
        passingBytes = std::max(passingBytes, memory.passingBytes);
    }
    node.ramBytes += passingBytes;
    if (const auto processor = node.node->GetObject<EcProcessor>())
    {
        node.cpu = processor->GetCpu();
        // A device that is priced by whole operations runs its own algorithm, with its own tables.
        if (const auto& profile = processor->GetProfile(); profile && !profile->fields.empty())
        {
            node.ramLimit = profile->ramBytes;
            node.flashLimit = profile->flashBytes;
        }
    }
    if (const auto energy = EcEnergyModel::Find(node.node))
    {
        node.energy = energy->GetConsumptionAt(end);
    }
    if (const auto radio = EcRadioEnergyModel::Find(node.node))
    {
        node.radioEnergy = radio->GetConsumptionAt(end);
    }
    return node;
}

} // namespace ns3::ecc
