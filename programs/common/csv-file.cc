// SPDX-License-Identifier: GPL-2.0-only

#include "csv-file.h"

#include "../../model/support/settings-file.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// @return the rows that are not blank. A quoted cell may hold separators and line ends.
std::vector<CsvLine>
SplitRows(const std::string& text, char separator)
{
    std::vector<CsvLine> rows;
    CsvLine row{1, {""}};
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
        throw row.Error("a quote is not closed");
    }
    return rows;
}

/// @return the separator of the last row, whose cells, unlike the header's, are only numbers
char
FindSeparator(const std::string& text)
{
    const std::string trimmed = Trim(text);
    const size_t lastLine = trimmed.rfind('\n') + 1;
    const size_t found = trimmed.find_first_of(";\t", lastLine);
    return found == std::string::npos ? ',' : trimmed[found];
}

} // namespace

InputError
CsvLine::Error(const std::string& cause) const
{
    InputError error("line " + std::to_string(line) + ": " + cause);
    return error;
}

std::vector<CsvLine>
ParseCsv(const std::string& bytes)
{
    if (bytes.rfind("PK\3\4", 0) == 0)
    {
        throw InputError("this is a workbook; save its sheet as CSV");
    }
    const std::string text = NormalizeText(bytes);
    std::vector<CsvLine> rows = SplitRows(text, FindSeparator(text));
    // Excel's hint of the separator may come before the header.
    if (text.rfind("sep=", 0) == 0)
    {
        rows.erase(rows.begin());
    }
    return rows;
}

} // namespace ns3::ecc
