// SPDX-License-Identifier: GPL-2.0-only

#include "readings-file.h"

#include "../../model/support/settings-file.h"

#include <algorithm>
#include <cmath>

namespace ns3::ecc
{

namespace
{

/// A row of a CSV.
struct Row
{
    size_t line;                    ///< Where it begins, counted from 1
    std::vector<std::string> cells; ///< Without their quotes, or any empty ones at the end
};

InputError
ErrorAt(size_t line, const std::string& cause)
{
    InputError error("line " + std::to_string(line) + ": " + cause);
    return error;
}

/// @return the rows that are not blank. A quoted cell may hold separators and line ends.
std::vector<Row>
SplitRows(const std::string& text, char separator)
{
    std::vector<Row> rows;
    Row row{1, {""}};
    size_t line = 1;
    bool quoted = false;
    for (const char c : text + '\n')
    {
        line += c == '\n';
        // A quote within a word, as in 5" pipe, opens nothing.
        if (c == '"' && (quoted || Trim(row.cells.back()).empty()))
        {
            quoted = !quoted;
        }
        else if (quoted || (c != separator && c != '\n'))
        {
            row.cells.back() += c;
        }
        else if (c == separator)
        {
            row.cells.emplace_back();
        }
        else
        {
            while (!row.cells.empty() && Trim(row.cells.back()).empty())
            {
                row.cells.pop_back();
            }
            if (!row.cells.empty())
            {
                rows.push_back(std::move(row));
            }
            row = {line, {""}};
        }
    }
    if (quoted)
    {
        throw ErrorAt(row.line, "a quote is not closed");
    }
    return rows;
}

/// @return the separator of the last row. Its cells are numbers, where the header's may be
/// anything.
char
FindSeparator(const std::string& text)
{
    const std::string trimmed = Trim(text);
    const size_t lastLine = trimmed.rfind('\n') + 1;
    const size_t found = trimmed.find_first_of(";\t", lastLine);
    return found == std::string::npos ? ',' : trimmed[found];
}

int64_t
ParseValue(const std::string& cell, unsigned bits)
{
    std::string number = Trim(cell);
    const bool negative = number.rfind('-', 0) == 0;
    number.erase(0, negative || number.rfind('+', 0) == 0 ? 1 : 0);
    const uint64_t limit = uint64_t{1} << (bits - 1);
    try
    {
        // A spreadsheet shows a long number as 1.23457E+11, and saves just those digits.
        if (number.find_first_of("eE") == std::string::npos)
        {
            const int64_t size = ParseWhole(WithDecimalPoint(number), 0, limit - !negative);
            return negative ? -size : size;
        }
    }
    catch (const InputError&)
    {
    }
    throw InputError("expected a whole number from -" + std::to_string(limit) + " to " +
                     std::to_string(limit - 1) + " (--valueBits=" + std::to_string(bits) +
                     "), in plain digits, not '" + Printable(Trim(cell)) + "'");
}

} // namespace

std::vector<std::vector<int64_t>>
ParseReadings(const std::string& bytes, size_t columns, unsigned bits)
{
    if (bytes.rfind("PK\3\4", 0) == 0)
    {
        throw InputError("this is a workbook; save its sheet as CSV");
    }
    const std::string text = NormalizeText(bytes);
    std::vector<Row> rows = SplitRows(text, FindSeparator(text));
    // Excel's hint of the separator may come before the header.
    const size_t header = text.rfind("sep=", 0) == 0 ? 1 : 0;
    if (rows.size() < header + 2)
    {
        throw InputError("expected a header, and then a row for each round");
    }
    std::vector<std::vector<int64_t>> rounds;
    for (auto row = rows.begin() + header + 1; row != rows.end(); ++row)
    {
        if (row->cells.size() != columns)
        {
            throw ErrorAt(row->line,
                          "expected " + std::to_string(columns) +
                              " cells, one for each value of each meter, not " +
                              std::to_string(row->cells.size()));
        }
        std::vector<int64_t>& values = rounds.emplace_back();
        for (const std::string& cell : row->cells)
        {
            try
            {
                values.push_back(ParseValue(cell, bits));
            }
            catch (const InputError& error)
            {
                throw ErrorAt(row->line,
                              "column " + std::to_string(values.size() + 1) + ": " + error.what());
            }
        }
    }
    // A header may number the meters. Other numbers there are a round, which must not be lost.
    const std::vector<std::string>& names = rows[header].cells;
    bool numbers = true;
    bool counts = true;
    for (size_t i = 0; i < names.size(); ++i)
    {
        const std::string name = Trim(names[i]);
        numbers = numbers && !name.empty() &&
                  name.find_first_not_of("+-.0123456789") == std::string::npos;
        counts = counts && name == std::to_string(i + (Trim(names[0]) == "1"));
    }
    if (numbers && !counts)
    {
        throw ErrorAt(rows[header].line, "expected a header that names the meters, not readings");
    }
    return rounds;
}

} // namespace ns3::ecc
