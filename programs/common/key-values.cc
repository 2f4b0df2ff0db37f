// SPDX-License-Identifier: GPL-2.0-only

#include "key-values.h"

#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"

#include "ns3/ec-group.h"

#include <filesystem>

namespace ns3::ecc
{

bool
NamesFile(const std::string& text)
{
    std::error_code error;
    const std::string lower = ToLower(text);
    const std::string extension = std::filesystem::path(lower).extension().string();
    return extension == ".pem" || extension == ".der" ||
           (lower != "g" && lower != "o" && lower != "none" &&
            lower.find_first_not_of("0123456789abcdefx:-") != std::string::npos &&
            std::filesystem::exists(text, error));
}

KeyFile
ReadKeyFile(const std::string& path)
{
    const auto key = DecodeKeyFile(ReadFile(path, MAX_SETTINGS_BYTES));
    if (!key)
    {
        throw InputError("OpenSSL finds no elliptic-curve key in " + Printable(path) +
                         "; expected PEM or DER, with no password");
    }
    return *key;
}

Point
ParsePointOrKey(const Curve& curve, const std::string& text)
{
    if (!NamesFile(text))
    {
        return ParsePoint(curve, text);
    }
    const KeyFile key = ReadKeyFile(text);
    key.CheckCurve(curve.GetParameters());
    return ParsePoint(curve, ToHex(key.publicKey));
}

} // namespace ns3::ecc
