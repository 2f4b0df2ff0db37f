// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_FUZZ_REQUIRE_H
#define EC_FUZZ_REQUIRE_H

#include "ns3/ec-error.h"

#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>

namespace ns3::ecc
{

/// Aborts unless a property holds, so that libFuzzer keeps the input.
inline void
Require(bool holds, const std::string& property)
{
    if (!holds)
    {
        std::cerr << "Violated: " << property << '\n';
        std::abort();
    }
}

/// @return what a parser makes of the input, or nothing after a refusal of one line
template <class Parser>
auto
Try(Parser parse) -> std::optional<decltype(parse())>
{
    try
    {
        return parse();
    }
    catch (const InputError& error)
    {
        Require(std::string(error.what()).find_first_of("\r\n") == std::string::npos,
                "a refusal is one line");
        return std::nullopt;
    }
}

/// @return what a parser makes of a file, or nothing after a refusal of one line that names it
template <class Parser>
auto
ParseOrRefuse(Parser parse, const std::string& text) -> std::optional<decltype(parse(text, text))>
{
    const std::string name = "fuzzed-file";
    try
    {
        return parse(text, name);
    }
    catch (const InputError& error)
    {
        const std::string message = error.what();
        Require(message.find(name) == 0, "a refusal names the file: " + message);
        Require(message.find_first_of("\r\n") == std::string::npos,
                "a refusal is one line: " + message);
        return std::nullopt;
    }
}

} // namespace ns3::ecc

#endif // EC_FUZZ_REQUIRE_H
