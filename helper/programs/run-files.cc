// SPDX-License-Identifier: GPL-2.0-only

#include "run-files.h"

#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"

#include "ns3/point-to-point-helper.h"

#include <filesystem>
#include <sstream>
#include <unistd.h>

namespace ns3::ecc
{

namespace
{

void
SaveMessage(std::string folder, const MessageId& id, const Bytes& plaintext)
{
    std::ostringstream path;
    path << folder << '/' << id << ".bin";
    WriteFile(path.str(), {reinterpret_cast<const char*>(plaintext.data()), plaintext.size()});
}

void
EnablePcap(const std::string& prefix, const NetDeviceContainer& devices)
{
    if (devices.GetN() + 32 > sysconf(_SC_OPEN_MAX))
    {
        throw InputError("that is more capture files than this process may open; see ulimit -n");
    }
    PcapHelper pcap;
    for (uint32_t i = 0; i < devices.GetN(); ++i)
    {
        CheckWritable(pcap.GetFilenameFromDevice(prefix, devices.Get(i)));
    }
    PointToPointHelper().EnablePcap(prefix, devices);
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

} // namespace

void
UseKeyFolder(const Options& options, const Curve& curve, const ApplicationContainer& applications)
{
    if (options.Is("keyDir", "none"))
    {
        return;
    }
    options.Get("keyDir", [&](const std::string& folder) {
        // Nothing is written until every key that is there has been read.
        std::map<std::string, std::string> missing;
        for (uint32_t i = 0; i < applications.GetN(); ++i)
        {
            const auto application = DynamicCast<EcElGamalApplication>(applications.Get(i));
            const std::string path = folder + "/node-" + std::to_string(i) + ".pem";
            if (std::error_code error; std::filesystem::exists(path, error))
            {
                application->SetSecretKey(ReadKey(curve, path));
            }
            else
            {
                missing[path] = FormatPemKey(curve, application->GetKeyPair());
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
    });
}

void
PrepareOutputs(const Options& options,
               const EcTopology& topology,
               const ApplicationContainer& applications)
{
    if (!options.Is("messageLog", "none"))
    {
        options.Get("messageLog", CheckWritable);
    }
    if (!options.Is("receivedDir", "none"))
    {
        options.Get("receivedDir", PrepareFolder);
        for (uint32_t i = 0; i < applications.GetN(); ++i)
        {
            applications.Get(i)->TraceConnectWithoutContext(
                "Decrypted",
                MakeBoundCallback(&SaveMessage, options.GetText("receivedDir")));
        }
    }
    // Last, because opening a capture file empties it.
    if (!options.Is("pcap", "none"))
    {
        options.Get("pcap",
                    [&](const std::string& prefix) { EnablePcap(prefix, topology.GetDevices()); });
    }
}

} // namespace ns3::ecc
