// SPDX-License-Identifier: GPL-2.0-only

#include "test-network.h"

namespace ns3::ecc
{

namespace
{

void
TcpHasNoBoundaries(Checks& check)
{
    // 70,000 bytes become 154,044, which is more than the send buffer holds.
    TestNetwork network({"chain", 3},
                        "0:2",
                        {{"Messages", "12"}, {"MessageSize", "1000,0,1,70000,244,1"}},
                        "none");
    check.Equal(network.Run().messagesVerified, 12, "whole");
    Time last;
    for (const MessageRecord& message : network.collector->GetMessages())
    {
        check.True(message.received >= last, "in order");
        last = message.received.value();
    }
}

void
BackPressure(Checks& check)
{
    for (const char* protocol : {TCP, UDP})
    {
        // 660 kB of ciphertext, of which the socket and the backlog hold at most 300 kB.
        TestNetwork network({"chain", 2},
                            "0:1",
                            {{"Protocol", protocol}, {"Messages", "20"}, {"MessageSize", "15000"}},
                            "none");
        check.Equal(network.Run().messagesVerified, 20, protocol);
        const auto messages = network.collector->GetMessages();
        check.Equal(*messages[1].encrypted, Time(0), "encryption runs ahead of the link");
        check.True(messages[19].encrypted > messages[8].received, "but not far ahead");
    }
}

void
UdpIsWholeOrLost(Checks& check)
{
    for (const double errorRate : {0.0, 0.03})
    {
        LinkSettings links;
        links.errorRate = errorRate;
        // The ciphertexts are above 1,472 and 65,507 bytes.
        const RunSummary run =
            TestNetwork({"chain", 3},
                        "0:2",
                        {{"Protocol", UDP}, {"Messages", "9"}, {"MessageSize", "700,0,31000"}},
                        "none",
                        links)
                .Run();
        check.Equal(run.messagesVerified + run.messagesLost, 9, "never partly delivered");
        check.True(errorRate > 0 ? run.messagesLost > 0 && run.messagesVerified > 0
                                 : run.messagesLost == 0,
                   "loss");
    }
}

void
ShapesAndFlows(Checks& check)
{
    const std::map<std::string, unsigned> links{{"chain", 4},
                                                {"star", 4},
                                                {"ring", 5},
                                                {"mesh", 10}};
    for (const auto& [shape, count] : links)
    {
        const std::map<std::string, unsigned> patterns{{"end-to-end", 1},
                                                       {"to-sink", 4},
                                                       {"neighbours", 2 * count},
                                                       {"all-pairs", 20},
                                                       {"0:4,4:0,2:1", 3}};
        for (const auto& [pattern, flows] : patterns)
        {
            for (const char* protocol : {TCP, UDP})
            {
                for (const bool ipv6 : {false, true})
                {
                    LinkSettings settings;
                    settings.ipv6 = ipv6;
                    TestNetwork network({shape, 5},
                                        pattern,
                                        {{"Protocol", protocol},
                                         {"Algorithm", "wnaf"},
                                         {"Messages", "2"},
                                         {"MessageSize", "5"}},
                                        "cortex-m4",
                                        settings);
                    check.Equal(network.Run().messagesVerified,
                                2 * flows,
                                shape + ", " + pattern + ", " + protocol);
                }
            }
        }
    }
    check.True(EcGraph("ring", 5).FindPath(0, 3) == std::vector<uint32_t>{0, 4, 3},
               "the short way round");
    check.True(EcGraph("star", 5).FindPath(0, 3) == std::vector<uint32_t>{0, 4, 3},
               "through the hub");
}

void
LongChain(Checks& check)
{
    check.Equal(TestNetwork({"chain", 256}, "end-to-end", {{"Messages", "1"}, {"Protocol", UDP}})
                    .Run()
                    .messagesVerified,
                1,
                "255 hops");
}

void
BadSetUp(Checks& check)
{
    TestNetwork network({"chain", 3}, "0:1", {});
    const auto node = [&](uint32_t i) { return network.GetNode(i); };
    check.Refuses([&] { EcElGamalHelper::AddFlow(node(0), node(1)); }, "already");
    check.Refuses([&] { EcElGamalHelper::AddFlow(node(0), node(0)); }, "two different nodes");
    check.Refuses([&] { EcElGamalHelper().Install(node(0)); }, "already");
    check.Refuses([&] { EcElGamalHelper().Install(NodeContainer(CreateObject<Node>())); },
                  "IP stack");
    const auto sender = EcElGamalHelper::GetApplication(node(0));
    sender->SetAttribute("Algorithm", StringValue("openssl"));
    check.Refuses([&] { sender->Validate(); }, "no operation counts");
    sender->SetAttribute("Curve", StringValue("secp256r1"));
    check.Refuses([&] { sender->Validate(); }, "the same curve");
}

CheckSuite g_suite("transport",
                   {{"TCP has no message boundaries", TcpHasNoBoundaries},
                    {"back-pressure", BackPressure},
                    {"UDP is whole or lost", UdpIsWholeOrLost},
                    {"shapes and flows", ShapesAndFlows},
                    {"a long chain", LongChain},
                    {"bad set-up", BadSetUp}});

} // namespace

} // namespace ns3::ecc
