// SPDX-License-Identifier: GPL-2.0-only

#include "run-files.h"

#include "../../model/device/node-parts.h"
#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"
#include "node-report.h"
#include "run-report.h"

#include "ns3/ec-run-failure.h"
#include "ns3/simulator.h"
#include "ns3/trace-helper.h"

#include <filesystem>
#include <sstream>
#include <unistd.h>

namespace ns3::ecc
{

namespace
{

std::string
PathOf(const std::string& folder, const MessageId& id)
{
    std::ostringstream path;
    path << folder << '/' << id << ".bin";
    return path.str();
}

void
SaveMessage(std::string folder, const MessageId& id, const Bytes& plaintext)
{
    WriteFile(PathOf(folder, id),
              {reinterpret_cast<const char*>(plaintext.data()), plaintext.size()});
}

Scalar
ReadKey(const Curve& curve, const std::string& path)
{
    const std::string text = ReadFile(path, MAX_SETTINGS_BYTES);
    try
    {
        return ParsePemKey(curve, text);
    }
    catch (const InputError& error)
    {
        throw InputError(Printable(path) + ": " + error.what());
    }
}

void
CheckCapture(Ptr<PcapFileWrapper> file, const std::string& path)
{
    if (file->Fail())
    {
        throw std::runtime_error("cannot write all of " + Printable(path) + "; is the disk full?");
    }
}

void
Capture(Ptr<PcapFileWrapper> file,
        std::shared_ptr<const std::string> path,
        Ptr<const Packet> packet)
{
    GuardRun([&] {
        CheckCapture(file, *path);
        file->Write(Simulator::Now(), packet);
    });
}

} // namespace

void
RunFiles::Declare(Options& options)
{
    options.Add("receivedDir", "none", "A folder for the decrypted messages");
    options.Add("messageLog", "none", "A CSV file with the times of each message");
    options.Add("nodeLog", "none", "A CSV file with the load, memory and energy of each node");
    options.Add("sumLog", "none", "Under additive: a CSV file with each round's sum");
    options.Add("pcap", "none", "A prefix for capture files");
}

RunFiles::RunFiles(const Options& options, const Scenario& scenario)
    : m_options(options),
      m_scenario(scenario)
{
    for (const char* input :
         {"curve", "cpu", "receiverCpu", "payloadFile", "readings", "topology", "radioProfile"})
    {
        if (std::error_code error;
            options.Has(input) && std::filesystem::is_regular_file(options.GetText(input), error))
        {
            m_optionOf[ResolvePath(options.GetText(input))] = input;
        }
    }
    for (const char* log : {"messageLog", "nodeLog", "sumLog"})
    {
        if (!options.Is(log, "none"))
        {
            Claim(log, options.GetText(log));
        }
    }
    if (options.Is("pcap", "none"))
    {
        return;
    }
    if (!scenario.layout.pcapLinkType)
    {
        throw options.Error("pcap", "captures cannot run on this network", OptionError::CONFLICT);
    }
    if (scenario.layout.devices.GetN() + 32 > sysconf(_SC_OPEN_MAX))
    {
        throw options.Error("pcap",
                            "that is more capture files than this process may open; see ulimit -n");
    }
    for (uint32_t i = 0; i < scenario.layout.devices.GetN(); ++i)
    {
        Claim("pcap", GetCapturePath(i));
    }
}

void
RunFiles::Open(const ApplicationContainer& applications)
{
    if (!m_options.Is("keyDir", "none"))
    {
        m_options.Get("keyDir",
                      [&](const std::string& folder) { UseKeyFolder(folder, applications); });
    }
    if (!m_options.Is("receivedDir", "none"))
    {
        m_options.Get("receivedDir", PrepareFolder);
        for (uint32_t i = 0; i < applications.GetN(); ++i)
        {
            applications.Get(i)->TraceConnectWithoutContext(
                "Decrypted",
                MakeCallback(&SaveMessage).Bind(m_options.GetText("receivedDir")));
        }
    }
    // Captures are opened last, because opening one empties its file. They are opened here because
    // ns-3's own helper would not report a failure.
    for (uint32_t i = 0; !m_options.Is("pcap", "none") && i < m_scenario.layout.devices.GetN(); ++i)
    {
        const auto path = std::make_shared<const std::string>(GetCapturePath(i));
        const auto file = m_captures.emplace_back(CreateObject<PcapFileWrapper>());
        file->Open(*path, std::ios::out);
        CheckCapture(file, *path);
        file->Init(*m_scenario.layout.pcapLinkType);
        const FrameTap tap = MakeBoundCallback(&Capture, file, path);
        if (m_scenario.layout.radios)
        {
            m_scenario.layout.radios->watchAll(i, tap);
        }
        else
        {
            m_scenario.layout.devices.Get(i)->TraceConnectWithoutContext("PromiscSniffer", tap);
        }
    }
}

void
RunFiles::CloseCaptures()
{
    for (uint32_t i = 0; i < m_captures.size(); ++i)
    {
        m_captures[i]->Close();
        CheckCapture(m_captures[i], GetCapturePath(i));
    }
}

void
RunFiles::Finish(const EcCollector& collector, const RunSummary& summary) const
{
    if (!m_options.Is("messageLog", "none"))
    {
        m_options.Get("messageLog", [&](const std::string& path) {
            WriteFile(path, ReportMessages(collector.GetMessages()));
        });
    }
    if (!m_options.Is("nodeLog", "none"))
    {
        m_options.Get("nodeLog", [&](const std::string& path) {
            WriteFile(path, ReportNodes(m_scenario, summary, collector.GetMessages()));
        });
    }
    if (!m_options.Is("sumLog", "none"))
    {
        m_options.Get("sumLog", [&](const std::string& path) {
            WriteFile(path, ReportSums(collector.GetSums()));
        });
    }
    if (m_options.Is("receivedDir", "none"))
    {
        return;
    }
    // An earlier run's file is removed if this run did not deliver that message.
    for (const MessageRecord& message : collector.GetMessages())
    {
        if (message.outcome == Outcome::LOST || message.outcome == Outcome::REJECTED)
        {
            std::filesystem::remove(PathOf(m_options.GetText("receivedDir"), message.id));
        }
    }
}

void
RunFiles::Claim(const std::string& option, const std::string& path)
{
    if (!WillCreateFolderOf(path))
    {
        m_options.Check(option, [&] { CheckWritable(path); });
    }
    if (const auto [place, isNew] = m_optionOf.emplace(ResolvePath(path), option); !isNew)
    {
        throw m_options.Error(option, "that would overwrite the file of --" + place->second);
    }
}

bool
RunFiles::WillCreateFolderOf(const std::string& path) const
{
    const std::string file = ResolvePath(path);
    const std::string folder = std::filesystem::path(file).parent_path().string() + "/";
    std::error_code error;
    for (const char* option : {"keyDir", "receivedDir"})
    {
        const std::string created = ResolvePath(m_options.GetText(option)) + "/";
        if (!m_options.Is(option, "none") && created.rfind(folder, 0) == 0 &&
            created.rfind(file + "/", 0) != 0 && !std::filesystem::exists(folder, error))
        {
            return true;
        }
    }
    return false;
}

void
RunFiles::UseKeyFolder(const std::string& folder, const ApplicationContainer& applications) const
{
    // Nothing is written until every key that is there has been read.
    std::map<std::string, std::string> missing;
    for (uint32_t i = 0; i < applications.GetN(); ++i)
    {
        const auto crypto = NodeParts::Find<EcCrypto>(applications.Get(i)->GetNode()).back();
        const std::string stem = folder + "/node-" + std::to_string(i);
        const std::string path = stem + ".pem";
        std::error_code error;
        const bool hasPem = std::filesystem::exists(path, error);
        const bool hasDer = std::filesystem::exists(stem + ".der", error);
        if (hasPem || hasDer)
        {
            const Scalar secret =
                ReadKey(m_scenario.multiplier.curve, hasPem ? path : stem + ".der");
            if (hasPem && hasDer && secret != ReadKey(m_scenario.multiplier.curve, stem + ".der"))
            {
                throw InputError(Printable(path) + " and " + Printable(stem + ".der") +
                                 " hold different keys; keep one");
            }
            crypto->SetSecretKey(secret);
        }
        else
        {
            missing[path] = FormatPemKey(m_scenario.multiplier.curve, crypto->GetKeyPair());
        }
    }
    if (!missing.empty())
    {
        PrepareFolder(folder);
    }
    for (const auto& [path, text] : missing)
    {
        WritePrivateFile(path, text);
    }
}

std::string
RunFiles::GetCapturePath(uint32_t device) const
{
    return PcapHelper().GetFilenameFromDevice(m_options.GetText("pcap"),
                                              m_scenario.layout.devices.Get(device));
}

} // namespace ns3::ecc
