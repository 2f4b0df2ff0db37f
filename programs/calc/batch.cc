// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"
#include "verbs.h"

#include <algorithm>
#include <iostream>

namespace ns3::ecc
{

namespace
{

constexpr size_t MAX_BATCH_BYTES = 64 << 20;

/// @return the pieces between those separators that stand outside parentheses and quotes
std::vector<std::string>
SplitOutside(const std::string& line, char separator)
{
    std::vector<std::string> pieces(1);
    bool quoted = false;
    bool bracketed = false;
    for (const char c : line)
    {
        quoted ^= c == '"';
        bracketed = c == '(' || (bracketed && c != ')');
        if (c == separator && !quoted && !bracketed)
        {
            pieces.emplace_back();
        }
        else
        {
            pieces.back() += c;
        }
    }
    return pieces;
}

/**
 * @return the values on a line. If it has cells, as a spreadsheet saves them, a cell may hold
 * spaces and be quoted; otherwise spaces separate the values.
 */
std::vector<std::string>
SplitLine(const std::string& line, std::string_view separators = ";\t, ")
{
    std::vector<std::string> values;
    for (const std::string& cell : SplitOutside(line, separators[0]))
    {
        if (!Unquote(Trim(cell)).empty())
        {
            values.push_back(Unquote(Trim(cell)));
        }
    }
    // A single value means that this was not the separator, or that a spreadsheet kept the whole
    // line in one cell. The next separator is then tried.
    return values.size() == 1 && separators.size() > 1 ? SplitLine(values[0], separators.substr(1))
                                                       : values;
}

std::string
Answer(Calculator& calculator, const std::vector<std::string>& values)
{
    if (values.size() != 2 && values.size() != 4)
    {
        throw InputError("expected K P, or K P L Q, with parentheses around a point's x and y");
    }
    calculator.ResetFormat();
    std::vector<PlainTerm> terms;
    for (size_t i = 0; i < values.size(); i += 2)
    {
        terms.push_back({calculator.ReadScalar(values[i]), calculator.ReadPoint(values[i + 1])});
    }
    return calculator.Format(calculator.Multiply(terms));
}

} // namespace

void
PrintBatch(Calculator& calculator)
{
    std::istringstream input(
        NormalizeText(ReadStream(std::cin, "standard input", MAX_BATCH_BYTES)));
    size_t number = 0;
    size_t errors = 0;
    for (std::string line; std::getline(input, line);)
    {
        ++number;
        try
        {
            if (const std::vector<std::string> values = SplitLine(line); !values.empty())
            {
                std::cout << Answer(calculator, values) << '\n';
            }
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
}

} // namespace ns3::ecc
