// SPDX-License-Identifier: GPL-2.0-only

// Two nodes and one link. Node 0 encrypts ten messages on a modelled Cortex-M4; node 1 decrypts.

#include "ns3/command-line.h"
#include "ns3/ec-collector.h"
#include "ns3/ec-elgamal-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;
using namespace ns3::ecc;

int
main(int argc, char* argv[])
{
    CommandLine cmd(__FILE__);
    cmd.Parse(argc, argv);

    NodeContainer nodes;
    nodes.Create(2);
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", StringValue("5Mbps"));
    link.SetChannelAttribute("Delay", StringValue("2ms"));
    const NetDeviceContainer devices = link.Install(nodes);
    InternetStackHelper().Install(nodes);
    Ipv4AddressHelper("10.1.1.0", "255.255.255.0").Assign(devices);

    EcElGamalHelper helper;
    helper.SetAttribute("Curve", StringValue("secp256r1"));
    helper.SetAttribute("Algorithm", StringValue("fixed-base-comb"));
    helper.SetAttribute("Messages", UintegerValue(10));
    const ApplicationContainer applications = helper.Install(nodes);
    EcElGamalHelper::AddFlow(nodes.Get(0), nodes.Get(1));
    EcElGamalHelper::AssignStreams(applications, 0);

    EcCollector collector(applications);
    Simulator::Run();
    const RunSummary summary = collector.Summarize();
    Simulator::Destroy();

    std::cout << summary.messagesVerified << " of " << summary.messagesSent
              << " messages verified; encryption took " << summary.encTime.GetSeconds() << " s\n";
    return summary.messagesVerified == summary.messagesSent ? 0 : 1;
}
