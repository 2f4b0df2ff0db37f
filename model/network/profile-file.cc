// SPDX-License-Identifier: GPL-2.0-only

#include "../curve/catalogue.h"
#include "../support/files.h"
#include "../support/settings-file.h"

#include "ns3/ec-device-profile.h"

#include <algorithm>
#include <filesystem>

namespace ns3::ecc
{

namespace
{

/// The texts of profiles/*.profile, which the build embeds so that they work from any folder.
const std::vector<DeviceProfile>&
Shipped()
{
    static const std::vector<DeviceProfile> profiles = [] {
        std::vector<DeviceProfile> parsed;
        for (const char* text : {
#include "ec-shipped-profiles.inc"
             })
            parsed.push_back(DeviceProfile::Parse(text, "a shipped profile"));
        return parsed;
    }();
    return profiles;
}

FieldCosts
ReadFieldCosts(const Settings& section)
{
    FieldCosts costs;
    const std::string& heading = section.GetHeading();
    try
    {
        if (const auto curve = LookUpCurve(ToLower(heading)))
        {
            costs.curve = curve->name;
            costs.bits = curve->modulus.GetBitLength() - curve->binary;
            costs.modulus = curve->modulus;
            costs.binary = curve->binary;
        }
        else
        {
            costs.bits = ParseWhole(heading, 2, MAX_FIELD_BITS);
        }
    }
    catch (const InputError&)
    {
        throw section.Error("[" + Printable(heading) +
                            "]: expected a curve's name, or a field size of 2 to 1024 bits");
    }
    section.Allow({"multiply", "square", "add", "invert", "sqrt", "legendre"});
    const auto cycles = [&](const std::string& key) { return section.GetReal(key, 0, 1e12); };
    const auto ifGiven = [&](const std::string& key) {
        return section.Has(key) ? std::optional(cycles(key)) : std::nullopt;
    };
    costs.multiply = cycles("multiply");
    costs.square = cycles("square");
    costs.add = cycles("add");
    costs.invert = ifGiven("invert");
    costs.sqrt = ifGiven("sqrt");
    costs.legendre = ifGiven("legendre");
    return costs;
}

} // namespace

DeviceProfile
DeviceProfile::Parse(const std::string& text, const std::string& fileName)
{
    const std::vector<Settings> sections = Settings::Parse(text, fileName);
    const Settings& head = sections[0];
    head.CheckFormat(1);
    head.Allow({"format",
                "name",
                "device",
                "implementation",
                "source",
                "clock_hz",
                "word_bits",
                "ram_bytes",
                "aes_gcm_byte",
                "sha256_byte",
                "bytes_borrowed",
                "volts",
                "active_amps",
                "sleep_amps"});
    const auto note = [&](const std::string& key) {
        return head.Has(key) ? head.GetText(key) : "";
    };
    DeviceProfile profile;
    profile.name = head.Get("name", [](const std::string& name) {
        return name.empty() ? throw InputError("expected a name") : name;
    });
    profile.device = note("device");
    profile.implementation = note("implementation");
    profile.source = note("source");
    profile.clockHz = head.GetReal("clock_hz", 1000, 1e12);
    profile.wordBits = head.GetWhole("word_bits", 4, 64);
    if (head.Has("ram_bytes"))
    {
        profile.ramBytes = head.GetWhole("ram_bytes", 1, UINT64_MAX);
    }
    if (head.Has("aes_gcm_byte") || head.Has("sha256_byte") || head.Has("bytes_borrowed"))
    {
        profile.bytes = {head.GetReal("aes_gcm_byte", 0, 1e9),
                         head.GetReal("sha256_byte", 0, 1e9),
                         head.Has("bytes_borrowed") && head.Get("bytes_borrowed", ParseBool)};
    }
    if (head.Has("volts") || head.Has("active_amps") || head.Has("sleep_amps"))
    {
        profile.power = {head.GetReal("volts", 0.01, 1000),
                         head.GetReal("active_amps", 0, 1000),
                         head.GetReal("sleep_amps", 0, 1000)};
    }
    for (size_t i = 1; i < sections.size(); ++i)
    {
        const FieldCosts costs = ReadFieldCosts(sections[i]);
        for (const FieldCosts& earlier : profile.fields)
        {
            if (earlier.curve == costs.curve && earlier.bits == costs.bits)
            {
                throw sections[i].Error("this field's costs are given twice");
            }
        }
        profile.fields.push_back(costs);
    }
    if (profile.fields.empty())
    {
        throw head.Error("expected costs under a heading such as [secp256r1]");
    }
    return profile;
}

std::string
DeviceProfile::ToText() const
{
    std::string text;
    const auto addText = [&](const std::string& key, std::string value) {
        std::replace(value.begin(), value.end(), '#', ' ');
        text += value.empty() ? "" : key + " = " + Printable(value) + "\n";
    };
    const auto add = [&](const std::string& key, std::optional<double> value) {
        addText(key, value ? FormatReal(*value) : "");
    };
    add("format", 1);
    addText("name", name);
    addText("device", device);
    addText("implementation", implementation);
    addText("source", source);
    add("clock_hz", clockHz);
    add("word_bits", wordBits);
    add("ram_bytes", ramBytes);
    if (bytes)
    {
        add("aes_gcm_byte", bytes->aesGcm);
        add("sha256_byte", bytes->sha256);
        addText("bytes_borrowed", bytes->borrowed ? "true" : "");
    }
    if (power)
    {
        add("volts", power->volts);
        add("active_amps", power->activeAmps);
        add("sleep_amps", power->sleepAmps);
    }
    for (const FieldCosts& costs : fields)
    {
        text += "\n[" + (costs.curve.empty() ? std::to_string(costs.bits) : costs.curve) + "]\n";
        add("multiply", costs.multiply);
        add("square", costs.square);
        add("add", costs.add);
        add("invert", costs.invert);
        add("sqrt", costs.sqrt);
        add("legendre", costs.legendre);
    }
    return text;
}

DeviceProfile
DeviceProfile::Find(const std::string& nameOrPath)
{
    for (const DeviceProfile& profile : Shipped())
    {
        if (profile.name == ToLower(Trim(nameOrPath)))
        {
            return profile;
        }
    }
    if (std::error_code error; !std::filesystem::exists(nameOrPath, error))
    {
        throw InputError("expected a profile's path or one of " + Join(List()));
    }
    return Parse(ReadFile(nameOrPath, MAX_SETTINGS_BYTES), nameOrPath);
}

std::vector<std::string>
DeviceProfile::List()
{
    std::vector<std::string> names;
    for (const DeviceProfile& profile : Shipped())
    {
        names.push_back(profile.name);
    }
    return names;
}

} // namespace ns3::ecc
