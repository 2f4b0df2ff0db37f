// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "built-in.h"

#include "ns3/ec-error.h"

#include <algorithm>
#include <deque>

namespace ns3::ecc
{

namespace
{

const std::vector<Algorithm>&
BuiltIn()
{
    static const std::vector<Algorithm> algorithms{
        DoubleAndAddAlgorithm(),
        NafAlgorithm(),
        TwoKaryAlgorithm(),
        SlidingWindowAlgorithm(),
        MontgomeryLadderAlgorithm(),
        FixedBaseCombAlgorithm(),
        FixedWindowAlgorithm(),
        MaryAlgorithm(),
        MaryBinaryAlgorithm(),
        WnafAlgorithm(),
        OpenSslAlgorithm(),
    };
    return algorithms;
}

/// A deque, so that references to entries survive later registrations.
std::deque<Algorithm>&
Registry()
{
    static std::deque<Algorithm> algorithms(BuiltIn().begin(), BuiltIn().end());
    return algorithms;
}

} // namespace

bool
IsBuiltIn(const Algorithm& algorithm)
{
    return std::any_of(BuiltIn().begin(), BuiltIn().end(), [&](const Algorithm& entry) {
        return entry.name == algorithm.name;
    });
}

void
RegisterAlgorithm(const Algorithm& algorithm)
{
    const std::string& name = algorithm.name;
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    {
        throw InputError("an algorithm's name is lower-case letters, digits and hyphens, not '" +
                         Printable(name) + "'");
    }
    const auto names = ListAlgorithms();
    if (std::find(names.begin(), names.end(), name) != names.end())
    {
        throw InputError("an algorithm named " + name + " is registered already");
    }
    if (!algorithm.make)
    {
        throw InputError("the algorithm " + name + " has no function that makes it");
    }
    Registry().push_back(algorithm);
}

std::vector<std::string>
ListAlgorithms()
{
    std::vector<std::string> names;
    for (const Algorithm& algorithm : Registry())
    {
        names.push_back(algorithm.name);
    }
    return names;
}

const Algorithm&
FindAlgorithm(const std::string& name)
{
    return Registry()[ParseChoice(name, ListAlgorithms())];
}

unsigned
ChooseWindow(const Algorithm& algorithm, unsigned window)
{
    const auto [least, usual, most] = algorithm.windows;
    if (window == 0)
    {
        return usual;
    }
    if (most == 0)
    {
        throw InputError(algorithm.name + " has no window; expected 0");
    }
    if (window < least || window > most)
    {
        throw InputError(algorithm.name + " takes a window from " + std::to_string(least) + " to " +
                         std::to_string(most) + ", or 0 for its own");
    }
    return window;
}

std::unique_ptr<Multiplier>
MakeMultiplier(const std::string& name, const Curve& curve, MultiplierSettings settings)
{
    const Algorithm& algorithm = FindAlgorithm(name);
    settings.window = ChooseWindow(algorithm, settings.window);
    return algorithm.make(curve, settings);
}

} // namespace ns3::ecc
