// SPDX-License-Identifier: GPL-2.0-only

#include "readings-file.h"

#include "../../model/support/settings-file.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// A row of a CSV.
struct Row
{
    size_t line;                    ///< Where it begins, counted from 1
    std::vector<std::string> cells; ///< Trimmed and unquoted, up to the last that is not empty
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
            std::transform(row.cells.begin(), row.cells.end(), row.cells.begin(), Trim);
            while (!row.cells.empty() && row.cells.back().empty())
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

/// Removes the columns that are empty from top to bottom.
void
DropEmptyColumns(std::vector<Row>& rows)
{
    std::vector<bool> used;
    for (const Row& row : rows)
    {
        used.resize(std::max(used.size(), row.cells.size()));
        for (size_t i = 0; i < row.cells.size(); ++i)
        {
            used[i] = used[i] || !row.cells[i].empty();
        }
    }
    for (Row& row : rows)
    {
        std::vector<std::string> kept;
        for (size_t i = 0; i < row.cells.size(); ++i)
        {
            if (used[i])
            {
                kept.push_back(std::move(row.cells[i]));
            }
        }
        row.cells = std::move(kept);
    }
}

/// Refuses a header that is a round of readings, which would be lost. It may number the meters.
void
CheckHeader(const Row& header)
{
    bool numbers = true;
    bool counts = true;
    for (size_t i = 0; i < header.cells.size(); ++i)
    {
        const std::string& name = header.cells[i];
        numbers = numbers && name.find_first_of("0123456789") < 2 &&
                  name.find_first_not_of("+-.,0123456789eE") == std::string::npos;
        counts = counts && name == std::to_string(i + (header.cells[0] == "1"));
    }
    if (numbers && !counts)
    {
        throw ErrorAt(header.line, "expected a header that names the meters, not readings");
    }
}

int64_t
ParseValue(const std::string& cell, unsigned bits)
{
    constexpr std::string_view minusSign = "\xe2\x88\x92";
    const size_t signBytes =
        cell.rfind(minusSign, 0) == 0 ? minusSign.size() : cell.find_first_of("+-") == 0;
    const bool negative = signBytes > 0 && cell[0] != '+';
    const std::string number = cell.substr(signBytes);
    const uint64_t limit = uint64_t{1} << (bits - 1);
    try
    {
        const int64_t size = ParseWhole(WithDecimalPoint(number), 0, limit - !negative);
        // A spreadsheet shows 12345 as 1.2E+04, and saves just those digits.
        const size_t exponent = number.find_first_of("eE");
        if (exponent == std::string::npos || exponent > std::to_string(size).size())
        {
            return negative ? -size : size;
        }
    }
    catch (const InputError&)
    {
    }
    throw InputError("'" + Printable(cell) + "' is not a whole number from -" +
                     std::to_string(limit) + " to " + std::to_string(limit - 1) +
                     " (--valueBits=" + std::to_string(bits) + ") in plain digits");
}

/// @return a round's values
std::vector<int64_t>
ParseRound(const Row& row, size_t columns, unsigned bits)
{
    if (row.cells.size() != columns)
    {
        throw InputError("expected " + std::to_string(columns) +
                         " cells, one for each value of each meter and no others, not " +
                         std::to_string(row.cells.size()));
    }
    std::vector<int64_t> values;
    try
    {
        for (const std::string& cell : row.cells)
        {
            values.push_back(ParseValue(cell, bits));
        }
    }
    catch (const InputError& error)
    {
        throw InputError("column " + std::to_string(values.size() + 1) + ": " + error.what());
    }
    return values;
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
    if (text.rfind("sep=", 0) == 0)
    {
        rows.erase(rows.begin());
    }
    if (rows.size() < 2)
    {
        throw InputError("expected a header, and then a row for each round");
    }
    DropEmptyColumns(rows);
    CheckHeader(rows[0]);
    std::vector<std::vector<int64_t>> rounds;
    for (auto row = rows.begin() + 1; row != rows.end(); ++row)
    {
        try
        {
            rounds.push_back(ParseRound(*row, columns, bits));
        }
        catch (const InputError& error)
        {
            throw ErrorAt(
                row->line,
                error.what() +
                    std::string(rounds.empty()
                                    ? "; the readings must start right after one row of names"
                                    : ""));
        }
    }
    return rounds;
}

} // namespace ns3::ecc
