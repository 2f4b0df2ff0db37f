// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/field/integer.h"
#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"
#include "multiplier-options.h"

#include "ns3/ec-programs.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <sstream>

namespace ns3::ecc
{

namespace
{

constexpr size_t MAX_BATCH_BYTES = 64 << 20;

Scalar
ParseScalar(const Curve& curve, const std::string& text)
{
    return ToScalar(Mod(ParseInteger(text), ToInteger(curve.GetOrder())));
}

std::string
Calculate(const MultiplierOptions& method, const Scalar& k, const Point& p)
{
    const auto group = method.curve.MakeGroup(method.settings.coordinates);
    const auto multiplier = MakeMultiplier(method.algorithm.name, method.curve, method.settings);
    multiplier->Prepare(*group, p);
    return FormatPoint(method.curve, multiplier->Multiply(*group, k));
}

int
RunBatch(const MultiplierOptions& method)
{
    std::istringstream input(NormalizeText(ReadFile("/dev/stdin", MAX_BATCH_BYTES)));
    size_t number = 0;
    size_t errors = 0;
    for (std::string line; std::getline(input, line);)
    {
        ++number;
        std::istringstream stream(line);
        const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
        if (words.empty())
        {
            continue;
        }
        try
        {
            if (words.size() != 2)
            {
                throw InputError("expected K P");
            }
            std::cout << Calculate(method,
                                   ParseScalar(method.curve, words[0]),
                                   ParsePoint(method.curve, words[1]))
                      << '\n';
        }
        catch (const InputError& error)
        {
            ++errors;
            std::cout << "error: line " << number << ": " << error.what() << '\n';
        }
    }
    if (errors > 0)
    {
        throw InputError("--batch: " + std::to_string(errors) + " of the lines could not be read");
    }
    return 0;
}

void
ListPairs()
{
    std::cout << "algorithm,kind,curve\n";
    for (const auto& algorithm : ListAlgorithms())
    {
        for (const auto& curve : Curve::List())
        {
            std::cout << algorithm << ",single," << curve << '\n';
        }
    }
}

} // namespace

int
RunCalc(int argc, char* argv[])
{
    return Options::Run("ec-elgamal-calc", [&](Options& options) {
        MultiplierOptions::Declare(options);
        options.Add("k", "none", "The scalar, in decimal or 0x hex");
        options.Add("point", "G", "The point: G, or SEC 1 hex");
        options.Add("batch", "false", "Read K P from each line of standard input");
        options.Add("list", "false", "List the algorithms and the curves on which they work");
        options.Parse(argc, argv, "Prints kP as uncompressed SEC 1 hex.");
        const MultiplierOptions method(options);
        if (options.Get("list", ParseBool))
        {
            ListPairs();
            return 0;
        }
        if (options.Get("batch", ParseBool))
        {
            return RunBatch(method);
        }
        const Scalar k = options.Get("k", [&](const std::string& text) {
            return ParseScalar(method.curve, text);
        });
        const Point p = options.Get("point", [&](const std::string& text) {
            return ParsePoint(method.curve, text);
        });
        std::cout << Calculate(method, k, p) << '\n';
        return 0;
    });
}

} // namespace ns3::ecc
