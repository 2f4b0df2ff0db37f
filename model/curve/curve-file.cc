// SPDX-License-Identifier: GPL-2.0-only

#include "curve-file.h"

#include "../field/integer.h"
#include "../support/settings-file.h"
#include "curve-pem.h"

namespace ns3::ecc
{

namespace
{

/// Decimal or 0x hex, and also bare hex as standards print it, where it cannot be taken for
/// decimal.
Integer
ParseParameter(const std::string& text)
{
    const bool hasPrefix = text.find_first_of("xX-") != std::string::npos;
    const bool hasHexMarks = text.find_first_of("abcdefABCDEF:") != std::string::npos;
    const size_t firstWord = text.find_first_of(" \t");
    const bool inWords = firstWord <= 8 && text.size() - text.find_last_of(" \t") == 9;
    return ParseInteger(!hasPrefix && (hasHexMarks || inWords) ? "0x" + text : text);
}

CurveParameters
ReadSettings(const std::string& text, const std::string& fileName)
{
    const std::vector<Settings> sections = Settings::Parse(text, fileName);
    if (sections.size() > 1)
    {
        throw sections[1].Error("a curve file has no headings");
    }
    const Settings& settings = sections[0];
    settings.CheckFormat(1);
    settings.Allow({"format", "name", "p", "a", "b", "gx", "gy", "n", "h"});
    CurveParameters c;
    const auto natural = [](const std::string& value) { return ToScalar(ParseParameter(value)); };
    const auto residue = [&c](const std::string& value) {
        const Integer number = ParseParameter(value);
        return ToScalar(number < 0 ? number + ToInteger(c.modulus) : number);
    };
    c.name = settings.Has("name") ? settings.GetText("name") : "";
    c.modulus = settings.Get("p", natural);
    c.a = settings.Get("a", residue);
    c.b = settings.Get("b", residue);
    c.gx = settings.Get("gx", residue);
    c.gy = settings.Get("gy", residue);
    c.order = settings.Get("n", natural);
    c.cofactor = settings.Has("h") ? settings.Get("h", natural) : 0;
    return c;
}

} // namespace

Curve
ParseCurveFile(const std::string& text, const std::string& fileName)
{
    const std::string clean = NormalizeText(text);
    const bool pem = clean.find("-----BEGIN ") != std::string::npos;
    CurveParameters parameters = pem ? CurveParameters{} : ReadSettings(clean, fileName);
    try
    {
        if (pem)
        {
            parameters = ReadPemParameters(clean);
        }
        if (parameters.binary) // only the catalogue's, by name
        {
            return Curve::Find(parameters.name);
        }
        if (parameters.name.empty())
        {
            parameters.name = fileName;
        }
        return Curve::FromParameters(parameters);
    }
    catch (const InputError& error)
    {
        throw InputError(Printable(fileName) + ": " + error.what());
    }
}

} // namespace ns3::ecc
