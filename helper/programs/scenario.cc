// SPDX-License-Identifier: GPL-2.0-only

#include "scenario.h"

#include "../../model/support/files.h"
#include "units.h"

namespace ns3::ecc
{

namespace
{

constexpr uint64_t MAX_MESSAGES = 2'000'000;
constexpr uint64_t MAX_PLAINTEXT_BYTES = uint64_t{1} << 30;
constexpr double MAX_SECONDS = 10 * 365 * 86400.0;

Ptr<EcProcessor>
MakeProcessor(const std::string& cpu)
{
    const auto processor = CreateObject<EcProcessor>();
    processor->SetCpu(cpu);
    return processor;
}

} // namespace

void
Scenario::Declare(Options& options)
{
    MultiplierOptions::Declare(options);
    options.Add("decAlgorithm", "wnaf", "What receivers decrypt with");
    options.Add("cpu",
                "cortex-m4",
                "A profile's path, or one of " + Join(DeviceProfile::List()) + ", host, none");
    options.Add("receiverCpu", "same", "The processor of nodes that only receive");
    options.Add("topology", "chain", "chain, star (the hub is the last node), ring or mesh");
    options.Add("nodes", "5", "The number of nodes");
    options.Add("flows",
                "end-to-end",
                "end-to-end, to-sink, neighbours, all-pairs, or a list such as 0:4,4:0");
    options.Add("dataRate", "5Mbps", "Each link's rate");
    options.Add("delay", "2ms", "Each link's delay");
    options.Add("errorRate", "0", "The share of packets that each link loses");
    options.Add("transport", "tcp", "tcp or udp");
    options.Add("ip", "4", "4 or 6");
    options.Add("messages", "30", "Messages in each flow");
    options.Add("messageSize", "100,300,360", "Sizes in bytes, used in turn");
    options.Add("interval", "0s", "The time from one message of a flow to the next");
    options.Add("payloadFile", "none", "A file that each flow sends as its one message");

    for (const char* name : {"Curve",
                             "Algorithm",
                             "DecAlgorithm",
                             "Coordinates",
                             "Window",
                             "Reduce",
                             "Messages",
                             "MessageSize",
                             "Interval"})
    {
        options.AddAlias(std::string("ns3::ecc::EcElGamalApplication::") + name, name);
    }
    options.AddAlias("ns3::ecc::EcElGamalApplication::Protocol", "transport");
    options.AddAlias("ns3::ecc::EcProcessor::Cpu", "cpu");
    options.AddAlias("ns3::PointToPointNetDevice::DataRate", "dataRate");
    options.AddAlias("ns3::PointToPointChannel::Delay", "delay");
}

Scenario::Scenario(const Options& options)
    : multiplier(options),
      decAlgorithm(
          options.Get("decAlgorithm",
                      [this](const std::string& name) {
                          MakeMultiplier(name, multiplier.curve, {multiplier.settings.coordinates});
                          return FindAlgorithm(name).name;
                      })),
      cpu(options.Get("cpu", MakeProcessor)),
      receiverCpu(options.Is("receiverCpu", "same") ? cpu
                                                    : options.Get("receiverCpu", MakeProcessor)),
      topology(options.GetChoice("topology", EcGraph::ListShapes())),
      graph(options.Get("nodes",
                        [this](const std::string& text) {
                            return EcGraph(topology, ParseWhole(text, 2, EcGraph::MAX_NODES));
                        })),
      flows(
          options.Get("flows", [this](const std::string& text) { return graph.ParseFlows(text); })),
      transport(options.Is("transport", "ns3::tcpsocketfactory") ? "tcp"
                : options.Is("transport", "ns3::udpsocketfactory")
                    ? "udp"
                    : options.GetChoice("transport", {"tcp", "udp"}))
{
    options.Get("algorithm", [this](const std::string& name) {
        MakeMultiplier(name, multiplier.curve, multiplier.settings);
    });
    links.dataRate = options.Get("dataRate", [](const std::string& text) {
        return DataRate(ParseBitRate(text, 1));
    });
    links.delay = NanoSeconds(options.Get("delay", ParseNanoseconds));
    links.errorRate =
        options.Get("errorRate", [](const std::string& text) { return ParseReal(text, 0, 1); });
    links.ipv6 = options.Is("ip", "6.0") ||
                 (!options.Is("ip", "4.0") && options.GetChoice("ip", {"4", "6"}) == "6");
    for (const auto& [sender, receiver] : flows)
    {
        m_senders.insert(sender);
        m_receivers.insert(receiver);
    }
    ReadWorkload(options);
    CheckProcessors(options);
    CheckLimits(options);
}

bool
Scenario::OnlyReceives(uint32_t node) const
{
    return m_receivers.count(node) > 0 && m_senders.count(node) == 0;
}

void
Scenario::ReadWorkload(const Options& options)
{
    workload.messages = options.GetWhole("messages", 1, MAX_MESSAGES);
    workload.sizes = options.Get("messageSize", Workload::ParseSizes);
    interval = NanoSeconds(options.Get("interval", ParseNanoseconds));
    if (!options.Is("payloadFile", "none"))
    {
        const std::string content = options.Get("payloadFile", [](const std::string& path) {
            return ReadFile(path, MAX_MESSAGE_BYTES);
        });
        payload = std::make_shared<const Bytes>(content.begin(), content.end());
        workload = {1, {static_cast<uint32_t>(payload->size())}};
    }
}

void
Scenario::CheckProcessors(const Options& options) const
{
    options.Get("algorithm", [this](const std::string& name) { cpu->CheckCanPrice(name); });
    for (const uint32_t node : m_receivers)
    {
        options.Get("decAlgorithm", [&](const std::string& name) {
            (OnlyReceives(node) ? receiverCpu : cpu)->CheckCanPrice(name);
        });
    }
}

void
Scenario::CheckLimits(const Options& options) const
{
    const auto scheme =
        options.Get("curve", [this](const std::string&) { return MakeElGamal(multiplier.curve); });
    if (workload.messages * flows.size() > MAX_MESSAGES)
    {
        throw options.Error("messages",
                            "all flows together send at most " + std::to_string(MAX_MESSAGES) +
                                " messages");
    }
    if (workload.Sum([](uint32_t size) { return size; }) * flows.size() > MAX_PLAINTEXT_BYTES)
    {
        throw options.Error(payload ? "payloadFile" : "messageSize",
                            "all flows together send at most 1 GiB of plaintext");
    }
    if (interval.GetSeconds() * (workload.messages - 1) > MAX_SECONDS)
    {
        throw options.Error("interval", "a run lasts at most 10 simulated years");
    }
    const double bits = 8.0 * flows.size() * workload.Sum([&](uint32_t size) {
        return scheme->GetCiphertextBytes(size) + EcElGamalHeader::SIZE;
    });
    if (bits / links.dataRate.GetBitRate() > MAX_SECONDS)
    {
        throw options.Error("dataRate", "a run lasts at most 10 simulated years");
    }
    if (links.delay > Hours(24))
    {
        throw options.Error("delay", "expected at most 1d");
    }
}

} // namespace ns3::ecc
