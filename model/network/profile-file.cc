// SPDX-License-Identifier: GPL-2.0-only

#include "../support/files.h"
#include "../support/settings-file.h"

#include "ns3/ec-device-profile.h"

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
        if (heading.find_first_not_of("0123456789") == std::string::npos)
        {
            costs.bits = ParseWhole(heading, 2, MAX_FIELD_BITS);
        }
        else
        {
            const Curve curve = Curve::Find(heading);
            costs.curve = curve.GetName();
            costs.bits = curve.GetBits();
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
                "ram_bytes"});
    const auto note = [&](const std::string& key) {
        return head.Has(key) ? head.GetText(key) : "";
    };
    DeviceProfile profile;
    profile.name = head.GetText("name");
    profile.device = note("device");
    profile.implementation = note("implementation");
    profile.source = note("source");
    profile.clockHz = head.GetReal("clock_hz", 1000, 1e12);
    profile.wordBits = head.GetWhole("word_bits", 4, 64);
    if (head.Has("ram_bytes"))
    {
        profile.ramBytes = head.GetWhole("ram_bytes", 1, UINT64_MAX);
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
