// SPDX-License-Identifier: GPL-2.0-only

// Three meters in a chain report to a sink, which learns only their totals. Any two of the meters
// decrypt together, so no node holds the key. One of them lies, and is caught.

#include "ns3/command-line.h"
#include "ns3/ec-collector.h"
#include "ns3/ec-meter-helper.h"
#include "ns3/ec-topology.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <iostream>

using namespace ns3;
using namespace ns3::ecc;

int
main(int argc, char* argv[])
{
    CommandLine cmd(__FILE__);
    cmd.Parse(argc, argv);

    EcTopology topology(EcGraph("chain", 4), {});
    const NodeContainer& nodes = topology.GetNodes();

    EcMeterHelper helper;
    helper.SetCpu("nrf52840-mbedtls");
    helper.SetAttribute("Rounds", StringValue("2"));
    helper.SetAttribute("Interval", StringValue("60s"));
    helper.SetTrustees(2, NodeContainer(nodes.Get(0), nodes.Get(1), nodes.Get(2)));
    const SumTree tree({{0, 1}, {1, 2}, {2, 3}}); // each meter, and its parent
    const ApplicationContainer applications =
        helper.Install(nodes, tree, [&](uint32_t from, uint32_t to) {
            return topology.Route(from, to);
        });
    const std::vector<std::vector<Reading>> wattHours{{{120}, {135}},
                                                      {{-40}, {-55}},
                                                      {{300}, {280}}};
    for (const uint32_t meter : tree.GetMeters())
    {
        DynamicCast<EcMeterApplication>(applications.Get(meter))->SetReadings(wattHours[meter]);
    }
    applications.Get(2)->SetAttribute("Lies", StringValue("true"));
    EcMeterHelper::AssignStreams(applications, 0);

    EcCollector collector(applications);
    Simulator::Run();
    const RunSummary summary = collector.Summarize();
    for (const SumRecord& sum : collector.GetSums())
    {
        std::cout << "Round " << sum.result.round << ": " << sum.result.values.at(0) << " Wh from "
                  << sum.result.meters.size() << " meters, at " << sum.decrypted.GetSeconds()
                  << " s\n";
    }
    for (const uint32_t liar : summary.sums->liars)
    {
        std::cout << "Trustee " << liar << " lied\n";
    }
    Simulator::Destroy();
    return summary.messagesVerified == summary.messagesSent ? 0 : 1;
}
