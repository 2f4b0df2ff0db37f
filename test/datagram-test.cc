// SPDX-License-Identifier: GPL-2.0-only

// The compact header, broadcast, and a radio's energy: what a sensor node needs.

#include "../model/device/node-parts.h"
#include "../model/support/text.h"
#include "../model/transport/message-format.h"
#include "test-network.h"

#include "ns3/ec-endpoint-helper.h"
#include "ns3/ec-radio-energy-model.h"
#include "ns3/ec-run-failure.h"

namespace ns3::ecc
{

namespace
{

void
TheCompactLayout(Checks& check)
{
    // 10 0 0 1 001: version 2, whole, for one node, signed, hybrid.
    check.Equal(ToHex(CompactHeader{1, true, false, 0x1234, 5}.Serialize()), "89123405", "whole");
    // 300 = 2 * 128 + 44, and 44 + 128 = 0xac.
    const CompactHeader piece{2, false, true, 7, 0, {{300, 47}}};
    check.Equal(ToHex(piece.Serialize()), "b20007ac022f", "a piece");
    check.Equal(CompactHeader::Parse(piece.Serialize()).value().place.value().plaintextBytes,
                300,
                "read back");
    for (const char* bad :
         {"891234", "45430100", "b20007ac", "b200078000 00", "b20007ffffffff1f00"})
    {
        check.True(!CompactHeader::Parse(ParseHex(bad)), bad);
    }
    for (const auto& [latest, sent] : {std::pair(0U, 0U),
                                       {0, 65535},
                                       {65535, 65536},
                                       {65540, 65530},
                                       {200000, 232767},
                                       {200000, 167232}})
    {
        const CompactHeader header{0, false, false, static_cast<uint16_t>(sent)};
        check.Equal(header.ExpandSequence(latest), sent, "the nearest sequence number");
    }
}

void
AnyMessageCrossesALimitOf51Bytes(Checks& check)
{
    for (const char* scheme : {"elgamal", "hybrid", "none", "hpke-session"})
    {
        for (const char* sign : {"false", "true"})
        {
            TestNetwork network(EcGraph("chain", 3),
                                "to-sink",
                                {{"Protocol", UDP},
                                 {"Header", "compact"},
                                 {"Mtu", "79"},
                                 {"Scheme", scheme},
                                 {"Sign", sign},
                                 {"Curve", "secp256r1"},
                                 {"Algorithm", "wnaf"},
                                 {"Messages", "8"},
                                 {"MessageSize", "0,1,29,30,31,47,48,300"}});
            uint32_t largest = 0;
            Listen<Ptr<const Packet>>(
                network.applications.Get(0),
                "Tx",
                [&](Ptr<const Packet> packet) { largest = std::max(largest, packet->GetSize()); });
            check.Equal(network.Run().messagesVerified, 16, scheme);
            check.Equal(largest, 51, "the largest datagram");
        }
    }
}

void
AWholeMessageCostsFourBytes(Checks& check)
{
    TestNetwork network(EcGraph("chain", 2),
                        "end-to-end",
                        {{"Protocol", UDP},
                         {"Header", "compact"},
                         {"Mtu", "79"},
                         {"Scheme", "none"},
                         {"Messages", "100"},
                         {"MessageSize", "47"},
                         {"Interval", "1ms"}});
    NodeParts::Of(network.GetNode(0))->GetNextSequence(network.GetNode(1)->GetId()) = 65500;
    const RunSummary run = network.Run();
    check.Equal(run.messagesVerified, 100, "beyond the 16 bits of a sequence number");
    check.Equal(run.ciphertextBytes, 100 * 51, "bytes");
}

void
FramingsThatCannotWorkAreRefused(Checks& check)
{
    const auto run = [](const Attributes& attributes,
                        const std::optional<Address>& broadcast = {}) {
        const SimulationScope scope;
        const EcTopology topology(EcGraph("chain", 2));
        const auto endpoint =
            MakeHelper<EcEndpointHelper>("none", attributes).Install(topology.GetNodes().Get(0));
        if (broadcast)
        {
            endpoint->AddBroadcast(*broadcast);
        }
        endpoint->Validate();
    };
    const Address all = Ipv4Address::GetBroadcast();
    check.Refuses([&] { run({{"Header", "compact"}}); }, "needs UDP");
    check.Refuses([&] { run({{"Mtu", "95"}}); }, "at least 96");
    check.Refuses([&] { run({{"Protocol", UDP}}, all); }, "the scheme none");
    check.Refuses([&] { run({{"Scheme", "none"}}, all); }, "needs UDP");
    check.Refuses([&] { run({}, Address(Ipv4Address("10.0.0.1"))); }, "broadcast address");
}

void
ABroadcastIsVerifiedOnceAndChargedToAll(Checks& check)
{
    for (const char* header : {"full", "compact"})
    {
        const SimulationScope scope;
        const EcTopology topology(EcGraph("star", 4));
        std::vector<Ptr<EcEndpoint>> ends;
        std::vector<JobReport> jobs;
        unsigned heard = 0;
        for (uint32_t i = 0; i < 4; ++i)
        {
            const Attributes attributes{{"Protocol", UDP},
                                        {"Scheme", "none"},
                                        {"Sign", "true"},
                                        {"Header", header},
                                        {"VerifyAlgorithm", i == 2 ? "shamir" : "jsf5"}};
            ends.push_back(MakeHelper<EcEndpointHelper>("cortex-m4", attributes)
                               .Install(topology.GetNodes().Get(i)));
            ends[i]->SetReceiveCallback(
                [&](Ptr<Packet> message, const Address&) { heard += message->GetSize() == 20; });
            Listen<const JobReport&>(ends[i], "Job", [&](const JobReport& job) {
                if (job.kind == JobKind::DECRYPT)
                {
                    jobs.push_back(job);
                }
            });
        }
        ends[3]->SendOnFlow(ends[3]->AddBroadcast(Ipv4Address::GetBroadcast()), Create<Packet>(20));
        Simulator::Run();
        ThrowIfRunFailed();
        check.Equal(heard, 3, "each neighbour accepts it");
        // The first two jobs have the same algorithm; the slower one ends last. Their times are
        // equal only if they share one measurement, since two would not agree to the nanosecond.
        check.True(jobs.at(0).charged.IsStrictlyPositive() && jobs[0].charged == jobs.at(1).charged,
                   "each is charged");
        check.True(jobs[0].work.hostTime == jobs[1].work.hostTime, "one verification serves both");
        check.True(jobs.at(2).work.counts.pointAdds > jobs[0].work.counts.pointAdds,
                   "another algorithm does its own work");
    }
}

void
ARadioSharesTheBattery(Checks& check)
{
    const SimulationScope scope;
    const EcTopology topology(EcGraph("chain", 2));
    const Ptr<Node> node = topology.GetNodes().Get(0);
    const auto processor = InstallRoundProcessor(node);
    EcEnergyModel::Find(node)->AttachBattery(1);
    const auto radio = EcRadioEnergyModel::Install(
        node,
        RadioProfile::Parse("volts = 9\nsend_amps = 0.1\nreceive_amps = 0.049\nidle_amps = 0.004",
                            "round"));
    After(Seconds(10), [&] { radio->ChangeState(EcRadioEnergyModel::SENDING); });
    After(Seconds(12), [&] { radio->ChangeState(EcRadioEnergyModel::RECEIVING); });
    Time halted;
    Listen<>(processor, "Halted", [&] { halted = Now(); });
    Simulator::Run();
    // At the battery's 2 V, with the processor's 2 mW: 10 s at 10 mW, 2 s at 202 mW, then 100 mW.
    check.Near(halted.GetSeconds(), 12 + (1 - 0.1 - 0.404) / 0.1, 1e-6, "when it is empty");
    check.Near(radio->GetTotalEnergyConsumption(), 1 - 0.002 * 16.96, 1e-6, "the radio's part");
}

CheckSuite g_suite("datagram",
                   {{"the compact layout", TheCompactLayout},
                    {"any message crosses a limit of 51 bytes", AnyMessageCrossesALimitOf51Bytes},
                    {"a whole message costs four bytes", AWholeMessageCostsFourBytes},
                    {"framings that cannot work are refused", FramingsThatCannotWorkAreRefused},
                    {"a broadcast is verified once and charged to all",
                     ABroadcastIsVerifiedOnceAndChargedToAll},
                    {"a radio shares the battery", ARadioSharesTheBattery}});

} // namespace

} // namespace ns3::ecc
