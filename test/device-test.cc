// SPDX-License-Identifier: GPL-2.0-only

// Profiles, table budgets and energy.

#include "../model/network/shared-tables.h"
#include "test-network.h"

#include "ns3/ec-energy-model.h"

namespace ns3::ecc
{

namespace
{

constexpr const char* PROFILE = R"(name = mine
clock_hz = 1000
word_bits = 32
aes_gcm_byte = 2
sha256_byte = 3
[256]
multiply = 64
square = 32
add = 8
invert = 640
[secp256k1]
multiply = 10
square = 5
add = 1
sqrt = 100
)";

void
Pricing(Checks& check)
{
    const DeviceProfile profile = DeviceProfile::Parse(PROFILE, "test");
    const OperationCounts counts{9, 9, 1, 2, 3, 4, 5, 6, 7, 8};
    const double bytes = 7 * 2 + 8 * 3;
    const auto cycles = [&](const char* curve) {
        return profile.GetSeconds(Curve::Find(curve), counts) * 1000;
    };
    check.Near(cycles("secp256k1"),
               10 + 2 * 5 + 3 + (4 + 6) * (256 * 5 + 130) + 5 * 100 + bytes,
               1e-6,
               "its own costs");
    check.Near(cycles("sm2"),
               64 + 2 * 32 + 24 + 4 * 640 + (5 + 6) * (256 * 32 + 13 * 64) + bytes,
               1e-6,
               "those of its size");
    // 12 words in place of 8.
    check.Near(cycles("secp384r1"),
               144 + 2 * 72 + 36 + 4 * 1440 + (5 + 6) * (384 * 72 + 13 * 144) + bytes,
               1e-6,
               "scaled");
    check.True(!profile.IsExtrapolated(Curve::Find("sm2")) &&
                   profile.IsExtrapolated(Curve::Find("secp384r1")),
               "extrapolated");
    check.Equal(
        DeviceProfile::Parse(profile.ToText(), "again").GetSeconds(Curve::Find("sm2"), counts) *
            1000,
        cycles("sm2"),
        "written and read");
}

void
ShippedProfiles(Checks& check)
{
    for (const char* name : {"cortex-m4", "cortex-m0", "msp430", "atmega", "esp32", "raspberry-pi"})
    {
        const DeviceProfile profile = DeviceProfile::Find(name);
        check.True(!profile.device.empty() && !profile.implementation.empty() &&
                       !profile.source.empty() && profile.ramBytes && profile.bytes,
                   name);
    }
}

void
BadProfiles(Checks& check)
{
    const auto with = [](const std::string& from, const std::string& to) {
        return [=] {
            std::string text = PROFILE;
            DeviceProfile::Parse(text.replace(text.find(from), from.size(), to), "my.profile");
        };
    };
    check.Refuses(with("= 64", "= 5,046"),
                  "my.profile, line 7: multiply = 5,046: the comma is ambiguous");
    check.Refuses(with("= 64", "= -1"), "line 7");
    check.Refuses(with("= 1000", "= 64 MHz"), "line 2");
    check.Refuses(with("square = 32", "sqare = 32"), "line 8: unknown key sqare");
    check.Refuses(with("square = 32", ""), "line 6: the key square is missing");
    check.Refuses(with("[256]", "[P-999]"), "line 6");
    check.Refuses(with("[256]", "[SECP256K1]"), "given twice");
    check.Refuses(with("aes_gcm_byte", "volts"), "missing");
    check.Equal(DeviceProfile::Parse("NAME=x\r\nClock_Hz = 1e6\r\nword_bits=8\r\n[ 8 ]\r\nmultiply "
                                     "= 2,5\r\nsquare=0,125\r\nadd=0",
                                     "")
                    .fields[0]
                    .multiply,
                2.5,
                "a decimal comma");
}

void
EveryAlgorithmKeepsItsBudget(Checks& check)
{
    const Curve curve = Curve::Find("secp256k1");
    for (const auto& name : ListAlgorithms())
    {
        const Algorithm& algorithm = FindAlgorithm(name);
        if (algorithm.isDouble || !algorithm.RunsOn(curve))
        {
            continue;
        }
        const uint64_t least = algorithm.MeasureTable(curve, {Coordinates::JACOBIAN, 0, false, 0});
        if (least > 0)
        {
            check.Refuses(
                [&] {
                    MakeMultiplier(name, curve, {Coordinates::JACOBIAN, 0, false, least - 1});
                },
                "at least " + std::to_string(least) + " bytes");
        }
        for (const uint64_t budget : {least, least + 300, 3 * least + 1000})
        {
            const auto group = curve.MakeGroup();
            const auto multiplier =
                MakeMultiplier(name, curve, {Coordinates::JACOBIAN, 0, false, budget});
            multiplier->Prepare(*group, curve.GetGenerator(), 1000);
            const Scalar k = RandomScalar(curve, SeededBytes());
            check.True(64 * multiplier->GetTablePoints() <= budget, name);
            check.Equal(FormatPoint(curve, multiplier->Multiply(*group, k)),
                        FormatPoint(curve, OracleProduct(curve, k, curve.GetGenerator())),
                        name);
        }
    }
}

void
BudgetsByHand(Checks& check)
{
    const auto run = [](const std::string& algorithm,
                        const std::string& budget,
                        const std::string& flows = "0:1") {
        return TestNetwork({"chain", 2},
                           flows,
                           {{"Algorithm", algorithm},
                            {"TableBudget", budget},
                            {"Messages", "1"},
                            {"MessageSize", "7800"}})
            .Run();
    };
    // Each of two tables may have 2,048 points. 48 rows need B = 41; 47 need 44, and 46 need 48.
    check.Equal(run("m-ary", "ram").tableBytes, 2 * 47 * 43 * 64, "m-ary in 256 KiB");
    check.Equal(run("wnaf", "1023").window, 4, "two tables of 8 points need 1,024 bytes");
    check.Equal(run("wnaf", "1536", "0:1,1:0").window, 5, "a third table decrypts");
    check.Equal(run("wnaf", "1", "0:1,1:0").messagesVerified, 2, "no table at all");
}

void
TablesAreSharedAndCharged(Checks& check)
{
    const Curve curve = Curve::Find("secp256k1");
    const auto first = PrepareShared("m-ary", curve, {}, curve.GetGenerator(), 10);
    check.True(PrepareShared("M-ary", curve, {}, curve.GetGenerator(), 10) == first,
               "the same table");
    check.True(PrepareShared("m-ary", curve, {}, curve.GetGenerator(), 100) != first, "another Q");
    const Time one = TestNetwork({"star", 5}, "0:4", {{"Messages", "1"}}).Run().precomputeTime;
    check.Equal(TestNetwork({"star", 5}, "to-sink", {{"Messages", "1"}}).Run().precomputeTime,
                4 * one,
                "each sender pays");
}

void
EnergyByHand(Checks& check)
{
    const RunSummary run =
        TestNetwork({"chain", 5}, "0:4", {{"Messages", "2"}, {"Interval", "1000s"}}, "atmega")
            .Run();
    const double busy = (run.encTime + run.decTime).GetSeconds();
    check.Near(run.energy.value(),
               3 * (0.012 * busy + 10e-6 * (5 * run.simTime->GetSeconds() - busy)),
               1e-9,
               "3 V, 12 mA and 10 uA");
    check.True(!TestNetwork({"chain", 2}, "0:1", {{"Messages", "1"}}).Run().energy,
               "no current is invented");
}

void
BatteriesRunOut(Checks& check)
{
    for (const char* protocol : {TCP, UDP})
    {
        for (const uint32_t weak : {0, 1, 2})
        {
            LinkSettings links;
            links.ipv6 = weak == 2;
            TestNetwork network({"chain", 3},
                                "0:2",
                                {{"Protocol", protocol},
                                 {"Algorithm", "naf"},
                                 {"Messages", "10"},
                                 {"MessageSize", "1"}},
                                "atmega",
                                links);
            // A message takes its sender about 6 s. The relay, node 1, only sleeps.
            const double joules = weak == 1 ? 20 * 30e-6 : 0.5;
            const auto model = EcEnergyModel::Install(network.GetNode(weak));
            model->AttachBattery(joules);
            const RunSummary run = network.Run();
            check.Near(model->GetTotalEnergyConsumption(),
                       joules,
                       1e-7,
                       "it stops when the battery is empty");
            check.True(run.messagesVerified > 0 && run.messagesLost > 0, "part of the way");
            check.Equal(run.messagesVerified + run.messagesLost, 10, "the rest are lost");
            if (weak == 0)
            {
                check.Near(run.encTime.GetSeconds(), 0.5 / 0.036, 1e-5, "the sender's time");
            }
        }
    }
}

void
HaltLater(EcProcessor* processor, unsigned* jobsLeft, bool busy)
{
    if (!busy && (*jobsLeft)-- == 1)
    {
        processor->Halt();
    }
}

void
HaltingFromATrace(Checks& check)
{
    // Each end halts as its third job ends. The sender's first job is its tables.
    for (const auto& [node, verified, encrypted] : {std::array{0U, 1U, 2U}, std::array{1U, 3U, 6U}})
    {
        TestNetwork network(EcGraph("chain", 2),
                            "0:1",
                            {{"Messages", "6"}, {"Interval", "5s"}, {"Protocol", TCP}});
        const auto processor = network.GetNode(node)->GetObject<EcProcessor>();
        unsigned jobsLeft = 3;
        processor->TraceConnectWithoutContext(
            "Busy",
            MakeBoundCallback(&HaltLater, PeekPointer(processor), &jobsLeft));
        const RunSummary run = network.Run();
        check.Equal(run.messagesSent, 6, "messages fall due after the halt too");
        check.Equal(run.messagesEncrypted, encrypted, "none is encrypted after it");
        check.True(run.messagesVerified >= verified && run.messagesLost >= 3,
                   "the later ones are lost");
    }
}

CheckSuite g_suite("device",
                   {{"pricing by hand", Pricing},
                    {"the shipped profiles", ShippedProfiles},
                    {"bad profiles", BadProfiles},
                    {"every algorithm keeps its budget", EveryAlgorithmKeepsItsBudget},
                    {"budgets by hand", BudgetsByHand},
                    {"tables are shared and charged", TablesAreSharedAndCharged},
                    {"energy by hand", EnergyByHand},
                    {"batteries run out", BatteriesRunOut},
                    {"halting from a trace", HaltingFromATrace}});

} // namespace

} // namespace ns3::ecc
