// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-meter-helper.h"

#include "../model/application/sum-network.h"
#include "../model/transport/ip-stack.h"

#include "ns3/ec-error.h"

#include <set>

namespace ns3::ecc
{

EcMeterHelper::EcMeterHelper()
    : EcHelperBase(EcMeterApplication::GetTypeId())
{
}

void
EcMeterHelper::SetTrustees(uint32_t threshold, const NodeContainer& trustees)
{
    std::vector<uint32_t> ids;
    std::transform(trustees.Begin(), trustees.End(), std::back_inserter(ids), [](Ptr<Node> node) {
        return node->GetId();
    });
    if (threshold < 1 || threshold > ids.size() ||
        std::set(ids.begin(), ids.end()).size() < ids.size())
    {
        throw InputError("expected different trustees, and a threshold from 1 to their number");
    }
    m_threshold = threshold;
    m_trustees = ids;
}

ApplicationContainer
EcMeterHelper::Install(const NodeContainer& nodes, const SumTree& tree, const Router& route) const
{
    std::map<uint32_t, Ptr<Node>> nodeOf;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        nodeOf[nodes.Get(i)->GetId()] = nodes.Get(i);
    }
    const auto isGiven = [&](uint32_t id) { return nodeOf.count(id) > 0; };
    const uint32_t sink = tree.GetSink();
    if (nodeOf.size() < nodes.GetN() || !isGiven(sink) ||
        !std::all_of(tree.GetMeters().begin(), tree.GetMeters().end(), isGiven) ||
        !std::all_of(m_trustees.begin(), m_trustees.end(), isGiven))
    {
        throw InputError("the nodes must hold the sink, each meter and each trustee, once");
    }

    const auto network = std::make_shared<SumNetwork>(tree, m_trustees, m_threshold);
    std::map<uint32_t, Ptr<EcMeterApplication>> applicationOf;
    for (const auto& [id, node] : nodeOf)
    {
        const auto application = applicationOf[id] = CreateFor<EcMeterApplication>(node);
        application->SetNode(node);
        application->Join(network);
    }
    const auto connect = [&](uint32_t from, uint32_t to) {
        applicationOf[from]->Connect(to, route ? route(from, to) : GetFirstAddress(nodeOf[to]));
    };
    for (const uint32_t meter : tree.GetMeters())
    {
        connect(meter, tree.Find(meter)->parent);
    }
    for (const uint32_t trustee : m_trustees)
    {
        if (trustee != sink)
        {
            connect(sink, trustee);
            connect(trustee, sink);
        }
    }
    ApplicationContainer applications;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const auto application = applicationOf[nodes.Get(i)->GetId()];
        nodes.Get(i)->AddApplication(application);
        applications.Add(application);
    }
    for (const auto& [id, application] : applicationOf)
    {
        application->Validate();
    }
    return applications;
}

int64_t
EcMeterHelper::AssignStreams(const ApplicationContainer& applications, int64_t stream)
{
    int64_t next = stream;
    for (auto application = applications.Begin(); application != applications.End(); ++application)
    {
        const auto meter = DynamicCast<EcMeterApplication>(*application);
        next += meter ? meter->AssignStreams(next) : 0;
    }
    return next - stream;
}

} // namespace ns3::ecc
