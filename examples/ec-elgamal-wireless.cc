// SPDX-License-Identifier: GPL-2.0-only

// Four MICAz-class battery nodes report to a sink over ad hoc Wi-Fi. The batteries feed only the
// processors. Try --battery=0.3 to see nodes stop.

#include "ns3/command-line.h"
#include "ns3/double.h"
#include "ns3/ec-elgamal-module.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/yans-wifi-helper.h"

#include <iostream>

using namespace ns3;
using namespace ns3::ecc;

namespace
{

NetDeviceContainer
InstallRadios(const NodeContainer& nodes)
{
    MobilityHelper places;
    places.SetPositionAllocator("ns3::GridPositionAllocator", "DeltaX", DoubleValue(5));
    places.Install(nodes);
    YansWifiPhyHelper phy;
    phy.SetChannel(YansWifiChannelHelper::Default().Create());
    WifiMacHelper mac;
    mac.SetType("ns3::AdhocWifiMac");
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211b);
    wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager",
                                 "DataMode",
                                 StringValue("DsssRate1Mbps"),
                                 "ControlMode",
                                 StringValue("DsssRate1Mbps"));
    return wifi.Install(phy, mac, nodes);
}

} // namespace

int
main(int argc, char* argv[])
{
    double battery = 2;
    CommandLine cmd(__FILE__);
    cmd.AddValue("battery", "Each node's energy in joules", battery);
    cmd.Parse(argc, argv);

    NodeContainer nodes;
    nodes.Create(5);
    const NetDeviceContainer radios = InstallRadios(nodes);
    InternetStackHelper().Install(nodes);
    Ipv4AddressHelper("10.1.1.0", "255.255.255.0").Assign(radios);

    EcElGamalHelper helper;
    helper.SetCpu("atmega");
    helper.SetBattery(battery);
    helper.SetAttribute("Curve", StringValue("secp192k1"));
    helper.SetAttribute("Algorithm", StringValue("glv"));
    helper.SetAttribute("DecAlgorithm", StringValue("glv"));
    helper.SetAttribute("Scheme", StringValue("hybrid"));
    helper.SetAttribute("TableBudget", StringValue("ram"));
    helper.SetAttribute("Messages", UintegerValue(6));
    helper.SetAttribute("Interval", StringValue("10s"));
    const ApplicationContainer applications = helper.Install(nodes);
    for (uint32_t i = 0; i < 4; ++i)
    {
        EcElGamalHelper::AddFlow(nodes.Get(i), nodes.Get(4));
        applications.Get(i)->SetStartTime(MilliSeconds(100 * i));
    }
    EcElGamalHelper::AssignStreams(applications, 0);

    EcCollector collector(applications);
    Simulator::Stop(Seconds(90));
    Simulator::Run();
    const RunSummary summary = collector.Summarize();
    std::cout << summary.messagesVerified << " of " << summary.messagesSent
              << " messages verified\n";
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const Ptr<Node> node = nodes.Get(i);
        std::cout << "node " << i << ": the processor used "
                  << EcEnergyModel::Find(node)->GetTotalEnergyConsumption() << " J; "
                  << (node->GetObject<EcProcessor>()->IsHalted() ? "stopped" : "running") << '\n';
    }
    Simulator::Destroy();
    return 0;
}
