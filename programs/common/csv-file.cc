// SPDX-License-Identifier: GPL-2.0-only

#include "csv-file.h"

#include "../../model/support/settings-file.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace ns3::ecc
{

namespace
{

/// How much of a file is looked at to find its separator.
constexpr size_t SAMPLE_BYTES = 16 * 1024;

/// A text, split at one separator.
struct Table
{
    std::vector<CsvLine> rows;       ///< Those that are not blank
    std::optional<CsvLine> unclosed; ///< The row in which a quote is left open
};

/// @return the rows. A quoted cell may hold separators, line ends and doubled quotes.
Table
SplitRows(const std::string& text, char separator)
{
    Table table;
    CsvLine row{1, {""}};
    size_t line = 1;
    bool quoted = false;
    bool justClosed = false;
    for (const char c : text + '\n')
    {
        line += c == '\n';
        const bool doubled = std::exchange(justClosed, quoted && c == '"') && c == '"';
        if (doubled)
        {
            row.cells.back() += c;
            quoted = true;
        }
        // A quote within a word, as in 5" pipe, opens nothing.
        else if (c == '"' && (quoted || Trim(row.cells.back()).empty()))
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
                table.rows.push_back(std::move(row));
            }
            row = {line, {""}};
        }
    }
    if (quoted)
    {
        table.unclosed = row;
    }
    return table;
}

/**
 * @return the separator that best splits the rows into cells and numbers. A row counts for at most
 *         two numbers, so that a list in a note does not decide. A comma loses a tie, since it may
 *         be a decimal comma.
 */
char
FindSeparator(const std::string& text)
{
    const std::string sample = text.substr(0, SAMPLE_BYTES);
    std::string unquoted = sample;
    ReplaceAll(unquoted, "\"", "");
    const auto score = [&](char separator) {
        // A quote that is left open would hide the rows after it.
        const bool hidesRows = SplitRows(sample, separator).unclosed.has_value();
        std::ptrdiff_t total = 0;
        for (const CsvLine& row : SplitRows(hidesRows ? unquoted : sample, separator).rows)
        {
            const auto numbers = std::count_if(row.cells.begin(), row.cells.end(), IsNumber);
            total += (row.cells.size() > 1) + std::min<std::ptrdiff_t>(numbers, 2);
        }
        return total;
    };
    return std::max({';', '\t', ','}, [&](char a, char b) { return score(a) < score(b); });
}

} // namespace

InputError
CsvLine::Error(const std::string& cause) const
{
    InputError error("line " + std::to_string(line) + ": " + cause);
    return error;
}

SignedCell
SplitSign(const std::string& cell)
{
    constexpr std::string_view minusSign = "\xe2\x88\x92";
    const size_t signBytes =
        cell.rfind(minusSign, 0) == 0 ? minusSign.size() : cell.find_first_of("+-") == 0;
    return {signBytes > 0 && cell[0] != '+', cell.substr(signBytes)};
}

bool
IsNumber(const std::string& cell)
{
    const std::string number = SplitSign(cell).magnitude;
    return number.find_first_of(".0123456789") == 0 &&
           number.find_last_of("0123456789") == number.size() - 1 &&
           number.find_first_not_of("+-.,0123456789eE") == std::string::npos;
}

std::vector<CsvLine>
ParseCsv(const std::string& bytes)
{
    if (bytes.rfind("PK\3\4", 0) == 0)
    {
        throw InputError("this is a workbook; save its sheet as CSV");
    }
    const std::string text = NormalizeText(bytes);
    Table table = SplitRows(text, FindSeparator(text));
    if (table.unclosed)
    {
        throw table.unclosed->Error("a quote is not closed");
    }
    std::vector<CsvLine> rows = std::move(table.rows);
    // Excel's hint of the separator may come before the header.
    if (text.rfind("sep=", 0) == 0)
    {
        rows.erase(rows.begin());
    }
    const auto hasOnlySpaces = [](const CsvLine& row) {
        return row.cells.size() == 1 && row.cells[0].find(' ') != std::string::npos;
    };
    if (rows.size() > 1 && std::all_of(rows.begin(), rows.end(), hasOnlySpaces))
    {
        throw InputError("expected commas, semicolons or tabs between the cells, not spaces");
    }
    return rows;
}

} // namespace ns3::ecc
