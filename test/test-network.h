// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TEST_NETWORK_H
#define EC_TEST_NETWORK_H

#include "checks.h"

#include "ns3/ec-collector.h"
#include "ns3/ec-elgamal-helper.h"
#include "ns3/ec-topology.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <map>

namespace ns3::ecc
{

/// Attributes of the application, as text.
using Attributes = std::map<std::string, std::string>;

/// The Protocol attribute's value for UDP.
constexpr const char* UDP = "ns3::UdpSocketFactory";

/// The Protocol attribute's value for TCP.
constexpr const char* TCP = "ns3::TcpSocketFactory";

/// A small simulation, ready to run, that cleans up after itself.
struct TestNetwork
{
    /// Builds it.
    TestNetwork(const EcGraph& graph,
                const std::string& flows,
                const Attributes& attributes,
                const std::string& cpu = "cortex-m4",
                const LinkSettings& links = {})
        : topology(graph, links)
    {
        EcElGamalHelper helper;
        helper.SetCpu(cpu);
        for (const auto& [name, value] : attributes)
        {
            helper.SetAttribute(name, StringValue(value));
        }
        applications = helper.Install(topology.GetNodes());
        for (const auto& [from, to] : graph.ParseFlows(flows))
        {
            EcElGamalHelper::AddFlow(GetNode(from), GetNode(to), topology.Route(from, to));
        }
        EcElGamalHelper::AssignStreams(applications, 0);
        topology.AssignStreams(1000);
        collector.emplace(applications);
    }

    ~TestNetwork()
    {
        Simulator::Destroy();
    }

    /// @return a node by its position
    Ptr<Node> GetNode(uint32_t position) const
    {
        return topology.GetNodes().Get(position);
    }

    /// Runs until nothing is left to do. @return the figures
    RunSummary Run()
    {
        Simulator::Run();
        return collector->Summarize();
    }

    EcTopology topology;                  ///< Nodes and links
    ApplicationContainer applications;    ///< One on each node
    std::optional<EcCollector> collector; ///< Listens to all of them
};

} // namespace ns3::ecc

#endif // EC_TEST_NETWORK_H
