// SPDX-License-Identifier: GPL-2.0-only

#include "run-report.h"

#include "../../model/support/units.h"
#include "node-report.h"
#include "version.h"

#include "ns3/rng-seed-manager.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// How a cause of loss is reported.
struct CauseText
{
    const char* word;   ///< In the warnings and in the message log
    const char* before; ///< What comes before the number of messages
    const char* after;  ///< What follows it
};

/// By LossCause.
constexpr std::array<CauseText, LOSS_CAUSES> CAUSES{
    {{"link-error", "Links lost packets, and ", " messages were lost; UDP sends nothing again"},
     {"full-queue",
      "A queue was full, and ",
      " messages were lost; together the flows offer more than a link or a processor can take"},
     {"tcp-gave-up",
      "TCP gave up, and ",
      " messages were lost; ns3::TcpSocket::ConnTimeout, ConnCount and DataRetries set its "
      "patience"},
     {"node-stopped",
      "A node was down, its battery ran out or its application was not running, and ",
      " messages were lost"},
     {"lost-otherwise",
      "",
      " messages were lost for another reason, such as no route or too small a TTL"},
     {"late",
      "A node ended its round first, and ",
      " readings were lost; --wait sets its patience"},
     {"too-few-shares",
      "Too few true shares came, as trustees were down, lied or were cut off by the links, and ",
      " readings were lost"}}};

void
AddTime(CsvRow& row, const std::string& column, const std::optional<Time>& time)
{
    row.AddSeconds(column, time ? std::optional(time->GetNanoSeconds()) : std::nullopt);
}

/// @return whether any node's costs were scaled or borrowed; unknown if no node has a profile
std::optional<bool>
IsExtrapolated(const RunSummary& summary, const Scenario& scenario)
{
    const Curve& curve = scenario.multiplier.curve;
    const bool borrows = scenario.scheme.factory(curve, scenario.compress)->BorrowsPrices();
    std::optional<bool> scaled;
    for (const NodeSummary& node : summary.nodes)
    {
        if (const auto& profile = node.node->GetObject<EcProcessor>()->GetProfile())
        {
            scaled =
                scaled.value_or(false) || borrows || profile->IsExtrapolated(curve, node.counts);
        }
    }
    return scaled;
}

/// One kind of memory on the node that has least of it to spare.
struct Tightest
{
    /// Looks at every node. One whose limit is not known counts only if no node's is.
    Tightest(const RunSummary& summary,
             uint64_t NodeSummary::*used,
             std::optional<uint64_t> NodeSummary::*limitOf)
    {
        const auto tightness = [&](const NodeSummary& node) {
            return std::pair((node.*limitOf).has_value(),
                             1.0 * (node.*used) / (node.*limitOf).value_or(1));
        };
        const NodeSummary& node = *std::max_element(
            summary.nodes.begin(),
            summary.nodes.end(),
            [&](const auto& a, const auto& b) { return tightness(a) < tightness(b); });
        bytes = node.*used;
        limit = node.*limitOf;
        // A device with tables but no known limit leaves it in doubt whether all tables fit.
        const bool doubtful =
            std::any_of(summary.nodes.begin(), summary.nodes.end(), [&](const NodeSummary& other) {
                return !(other.*limitOf) && other.*used > 0 &&
                       other.node->GetObject<EcProcessor>()->GetProfile();
            });
        if (limit && (bytes > *limit || !doubtful))
        {
            fits = bytes <= *limit;
        }
    }

    uint64_t bytes;                ///< In use there
    std::optional<uint64_t> limit; ///< Its device's
    std::optional<bool> fits;      ///< Whether every node's tables fit, if that is known
};

void
AddSettings(CsvRow& row, const std::vector<Setting>& settings, const Scenario& scenario)
{
    for (const Setting& setting : settings)
    {
        if (!setting.column.empty())
        {
            row.AddText(setting.column, scenario.values.Get(setting.name));
        }
        if (setting.name == "receiverCpu")
        {
            const auto& profile = scenario.cpu.model->GetProfile();
            row.AddText("device", profile ? profile->device : "");
        }
    }
}

void
AddTimesAndMessages(CsvRow& row, const RunResult& result)
{
    const RunSummary& summary = result.summary;
    AddTime(row, "enc_time_s", summary.encTime);
    AddTime(row, "com_time_s", summary.comTime);
    AddTime(row, "sim_time_s", summary.simTime);
    AddTime(row, "precompute_time_s", summary.precomputeTime);
    AddTime(row, "dec_time_s", summary.decTime);
    AddTime(row, "host_enc_time_s", summary.hostEncTime);
    AddTime(row, "host_dec_time_s", summary.hostDecTime);
    row.AddSeconds("host_wall_time_s", result.wallNanoseconds);
    row.AddWhole("messages_sent", summary.messagesSent);
    row.AddWhole("messages_verified", summary.messagesVerified);
    row.AddWhole("messages_lost", summary.messagesLost);
    row.AddWhole("messages_rejected", summary.messagesRejected);
    row.AddWhole("messages_altered", summary.messagesAltered);
    row.AddWhole("messages_encrypted", summary.messagesEncrypted);
    row.AddWhole("packets_rejected", summary.packetsRejected);
    row.AddWhole("plaintext_bytes", summary.plaintextBytes);
    row.AddWhole("ciphertext_bytes", summary.ciphertextBytes);
}

void
AddCaveats(CsvRow& row, const RunSummary& summary)
{
    std::string words;
    for (const Warning& warning : ListWarnings(summary))
    {
        words += (words.empty() ? "" : " ") + warning.word;
    }
    // These four add up to the messages sent. Under broadcast, each counts once for each receiver.
    const uint64_t due = summary.messagesVerified + summary.messagesLost +
                         summary.messagesRejected + summary.messagesAltered;
    row.AddReal("delivery_ratio",
                due > 0 ? Rounded(1.0 * summary.messagesVerified / due) : std::nullopt);
    row.AddBool("cut_short", summary.messagesEncrypted < summary.messagesSent);
    row.AddText("warnings", words);
    row.AddWhole("messages_dropped", summary.CountLost(LossCause::FULL_QUEUE));
}

void
AddLatencyParts(CsvRow& row, const std::optional<LatencyParts>& parts)
{
    const auto add = [&](const std::string& name, Time LatencyParts::*part) {
        AddTime(row, "latency_" + name + "_s", parts ? std::optional(*parts.*part) : std::nullopt);
    };
    add("tables", &LatencyParts::tables);
    add("send_queue", &LatencyParts::sendQueue);
    add("encrypt", &LatencyParts::encrypt);
    add("network", &LatencyParts::network);
    add("receive_queue", &LatencyParts::receiveQueue);
    add("decrypt", &LatencyParts::decrypt);
}

void
AddSums(CsvRow& row, const RunSummary& summary)
{
    const std::optional<SumSummary>& sums = summary.sums;
    const auto ifSums = [&](auto member) {
        return sums ? std::optional(*sums.*member) : std::nullopt;
    };
    row.AddWhole("sums_reported", ifSums(&SumSummary::reported));
    row.AddWhole("sums_verified", ifSums(&SumSummary::verified));
    AddTime(row, "add_time_s", ifSums(&SumSummary::addTime));
    AddTime(row, "share_time_s", ifSums(&SumSummary::shareTime));
    AddTime(row, "log_table_time_s", ifSums(&SumSummary::logTableTime));
    row.AddWhole("lost_late", summary.CountLost(LossCause::LATE));
    row.AddWhole("lost_too_few_shares", summary.CountLost(LossCause::TOO_FEW_SHARES));
    row.AddText("liars_named", sums && !sums->liars.empty() ? FormatNodes(sums->liars) : "");
}

} // namespace

std::vector<Warning>
ListWarnings(const RunSummary& summary)
{
    std::vector<Warning> warnings;
    for (size_t cause = 0; cause < LOSS_CAUSES; ++cause)
    {
        if (const auto& [word, before, after] = CAUSES[cause]; summary.lost[cause] > 0)
        {
            warnings.push_back({word, before + std::to_string(summary.lost[cause]) + after});
        }
    }
    if (summary.sums && !summary.sums->liars.empty())
    {
        warnings.push_back(
            {"liar",
             "The proofs of these trustees were false, and the sink did without them: " +
                 FormatNodes(summary.sums->liars)});
    }
    if (const uint64_t missing = summary.messagesSent - summary.messagesEncrypted; missing > 0)
    {
        warnings.push_back({"cut-short",
                            std::to_string(missing) +
                                " messages were never encrypted, so the times leave them out"});
    }
    return warnings;
}

CsvRow
ReportRun(const Options& options,
          const ScenarioSettings& settings,
          const Scenario& scenario,
          const RunResult& result)
{
    const RunSummary& summary = result.summary;
    const bool counted = scenario.multiplier.algorithm.counted;
    const auto ifCounted = [counted](auto value) {
        return counted ? std::optional(value) : std::nullopt;
    };
    const Tightest ram(summary, &NodeSummary::ramBytes, &NodeSummary::ramLimit);
    const Tightest flash(summary, &NodeSummary::flashBytes, &NodeSummary::flashLimit);
    const NodeSummary& busiest =
        *std::max_element(summary.nodes.begin(),
                          summary.nodes.end(),
                          [](const auto& a, const auto& b) { return a.busyTime < b.busyTime; });
    CsvRow row;
    AddSettings(row, settings.leading, scenario);
    row.AddText("overrides", options.GetOverrides());
    row.AddWhole("rng_seed", RngSeedManager::GetSeed());
    row.AddWhole("rng_run", RngSeedManager::GetRun());
    row.AddText("module_version", MODULE_VERSION);
    row.AddText("ns3_version", NS3_RELEASE);
    AddTimesAndMessages(row, result);
    row.AddWhole("table_bytes", ifCounted(summary.tableBytes));
    row.AddBool("fits_ram", ram.fits);
    row.AddBool("extrapolated", IsExtrapolated(summary, scenario));
    row.AddCounts(ifCounted(summary.counts));
    row.AddWhole("cipher_bytes", summary.counts.cipherBytes);
    row.AddWhole("hash_bytes", summary.counts.hashBytes);
    AddTime(row, "latency_mean_s", summary.latencyMean);
    AddTime(row, "latency_p95_s", summary.latencyP95);
    row.AddReal("energy_j", Rounded(summary.energy));
    AddCaveats(row, summary);
    row.AddWhole("ram_bytes", ifCounted(ram.bytes));
    row.AddWhole("flash_bytes", ifCounted(flash.bytes));
    row.AddWhole("multiplications", summary.multiplications);
    row.AddWhole("link_bytes", result.linkBytes);
    row.AddReal("utilisation_max", GetUtilisation(busiest, summary.duration));
    row.AddWhole("lost_link_error", summary.CountLost(LossCause::LINK_ERROR));
    row.AddWhole("lost_tcp_gave_up", summary.CountLost(LossCause::TCP_GAVE_UP));
    row.AddWhole("lost_node_stopped", summary.CountLost(LossCause::NODE_STOPPED));
    row.AddWhole("lost_otherwise", summary.CountLost(LossCause::OTHERWISE));
    row.AddWhole("device_ram_bytes", ram.limit);
    row.AddBool("fits_flash", flash.fits);
    AddLatencyParts(row, summary.latencyParts);
    row.AddWhole("scanned_bytes", ifCounted(summary.counts.scannedBytes));
    AddSettings(row, settings.trailing, scenario);
    AddSums(row, summary);
    AddSettings(row, settings.last, scenario);
    row.AddWhole("messages_received", summary.messagesReceived);
    row.AddReal("radio_energy_j", Rounded(summary.radioEnergy));
    row.AddReal("lifetime_days", FindLifetime(scenario, summary));
    return row;
}

std::string
ReportMessages(const std::vector<MessageRecord>& messages)
{
    std::string csv;
    for (const MessageRecord& message : messages)
    {
        CsvRow row;
        row.AddWhole("sender", message.id.sender);
        row.AddWhole("receiver", message.id.receiver);
        row.AddWhole("sequence", message.id.sequence);
        row.AddWhole("bytes", message.bytes);
        AddTime(row, "created_s", message.created);
        AddTime(row, "encrypted_s", message.encrypted);
        AddTime(row, "received_s", message.received);
        AddTime(row,
                "decrypted_s",
                message.outcome == Outcome::REJECTED ? std::nullopt : message.decrypted);
        AddTime(row,
                "tables_s",
                message.encrypted ? std::optional(message.tableWait) : std::nullopt);
        AddTime(row, "encrypt_started_s", message.encryptStarted);
        AddTime(row, "decrypt_started_s", message.decryptStarted);
        row.AddText("outcome",
                    std::array{"lost",
                               "verified",
                               "rejected",
                               "altered"}[static_cast<size_t>(message.outcome)]);
        row.AddText("loss_cause",
                    message.lossCause ? CAUSES[static_cast<size_t>(*message.lossCause)].word : "");
        csv += (csv.empty() ? row.GetHeader() : "") + row.GetValues();
    }
    return csv;
}

std::string
ReportSums(const std::vector<SumRecord>& sums)
{
    // The cells are our own numbers, so a minus sign needs no guard against formulas.
    const auto list = [](const auto& numbers) {
        std::string text;
        for (const auto number : numbers)
        {
            text += (text.empty() ? "" : " ") + std::to_string(number);
        }
        return text;
    };
    std::string csv = "round,meters,sum,decrypted_s\n";
    for (const SumRecord& sum : sums)
    {
        csv += std::to_string(sum.result.round) + "," + list(sum.result.meters) + "," +
               list(sum.result.values) + "," + FormatSeconds(sum.decrypted.GetNanoSeconds()) + "\n";
    }
    return csv;
}

} // namespace ns3::ecc
