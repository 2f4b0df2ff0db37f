// SPDX-License-Identifier: GPL-2.0-only

// Prints, for each transport and IP version, the bytes that we report and those of FlowMonitor.

#include "ns3/ec-elgamal-module.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <iostream>

using namespace ns3;
using namespace ns3::ecc;

int
main()
{
    std::cout << "protocol,ip,ciphertext_bytes,ip_bytes,packets\n";
    for (const std::string protocol : {"Tcp", "Udp"})
    {
        for (const bool ipv6 : {false, true})
        {
            LinkSettings links;
            links.ipv6 = ipv6;
            EcTopology topology({"chain", 3}, links);
            const NodeContainer& nodes = topology.GetNodes();
            EcElGamalHelper helper;
            helper.SetAttribute("Protocol", StringValue("ns3::" + protocol + "SocketFactory"));
            helper.SetAttribute("MessageSize", StringValue("0,100,2000"));
            EcCollector collector(helper.Install(nodes));
            EcElGamalHelper::AddFlow(nodes.Get(0), nodes.Get(2), topology.Route(0, 2));
            FlowMonitorHelper monitors;
            const auto monitor = monitors.Install(nodes);
            Simulator::Stop(Seconds(100));
            Simulator::Run();
            const auto& forward = monitor->GetFlowStats().at(1);
            std::cout << protocol << ',' << (ipv6 ? 6 : 4) << ','
                      << collector.Summarize().ciphertextBytes << ',' << forward.rxBytes << ','
                      << forward.rxPackets << '\n';
            Simulator::Destroy();
        }
    }
    return 0;
}
