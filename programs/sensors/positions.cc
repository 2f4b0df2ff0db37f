// SPDX-License-Identifier: GPL-2.0-only

#include "positions.h"

#include "../../model/support/settings-file.h"
#include "../common/csv-file.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ns3::ecc
{

namespace
{

constexpr double MAX_METRES = 1e7;

/// @return a heading in lower case, with spaces for its punctuation: "x m" for "# X [m]"
std::string
SimplifyHeading(const std::string& heading)
{
    std::string words = ToLower(heading);
    for (const char* mark : {"#", "_", "-", "/", ",", "(", ")", "[", "]"})
    {
        ReplaceAll(words, mark, " ");
    }
    return Trim(words);
}

/// @return the column of a coordinate, which may be headed as in x, x_m, X (m) or x [metres]
std::optional<size_t>
FindColumn(const CsvLine& header, const std::string& axis)
{
    std::optional<size_t> found;
    std::string inOtherUnit;
    for (size_t i = 0; i < header.cells.size(); ++i)
    {
        const std::string name = SimplifyHeading(header.cells[i]);
        if (name.substr(0, name.find(' ')) != axis)
        {
            continue;
        }
        if (const std::string unit = Trim(name.substr(axis.size()));
            unit.empty() || unit == "m" || unit == "metres" || unit == "meters")
        {
            found = !found ? i : throw header.Error("there are two columns for " + axis);
        }
        else
        {
            inOtherUnit = header.cells[i];
        }
    }
    if (!found && !inOtherUnit.empty())
    {
        throw header.Error("expected a column " + axis + " in metres, headed " + axis + " or " +
                           axis + " (m), not '" + Printable(inOtherUnit) + "'");
    }
    return found;
}

/// @return the cell in a column, which is empty if the row ends before it
std::string
GetCell(const CsvLine& row, size_t column)
{
    return column < row.cells.size() ? row.cells[column] : "";
}

/// @return a coordinate. Among decimal commas, 1.070 may mean 1070, so it is refused.
double
ReadMetres(const CsvLine& row, size_t column, const std::string& axis, bool decimalCommas)
{
    const std::string cell = GetCell(row, column);
    const auto [negative, magnitude] = SplitSign(cell);
    try
    {
        const std::string number = WithDecimalPoint(magnitude, decimalCommas ? 1000 : 0);
        return ParseReal((negative ? "-" : "") + number, -MAX_METRES, MAX_METRES);
    }
    catch (const InputError& error)
    {
        throw row.Error(axis + " = '" + Printable(cell) + "': " + error.what());
    }
}

} // namespace

const std::vector<std::string>&
ListArrangements()
{
    static const std::vector<std::string> shapes{"grid", "chain", "star"};
    return shapes;
}

std::vector<Vector>
Arrange(const std::string& shape, uint32_t nodes, double spacing)
{
    const auto across =
        shape == "grid" ? static_cast<uint32_t>(std::ceil(std::sqrt(nodes))) : nodes;
    std::vector<Vector> positions(nodes);
    for (uint32_t i = 0; i < nodes; ++i)
    {
        if (const uint32_t row = i / across; shape != "star")
        {
            positions[i] = {spacing * (i % across), spacing * row, 0};
        }
        else if (i + 1 < nodes)
        {
            const double angle = 2 * M_PI * i / (nodes - 1);
            positions[i] = {spacing * std::cos(angle), spacing * std::sin(angle), 0};
        }
    }
    return positions;
}

std::vector<Vector>
ParsePositions(const std::string& bytes)
{
    const std::vector<CsvLine> rows = ParseCsv(bytes);
    const auto x = rows.empty() ? std::nullopt : FindColumn(rows[0], "x");
    const auto y = rows.empty() ? std::nullopt : FindColumn(rows[0], "y");
    if (!x || !y)
    {
        throw InputError("expected a header with the columns x and y on the first line, and then a "
                         "row for each node, in metres");
    }
    const auto z = FindColumn(rows[0], "z");
    const bool decimalCommas = std::any_of(rows.begin() + 1, rows.end(), [&](const CsvLine& row) {
        const std::string cells = GetCell(row, *x) + GetCell(row, *y) + (z ? GetCell(row, *z) : "");
        return cells.find(',') != std::string::npos;
    });
    const auto hasHash = [](const CsvLine& row) { return row.cells[0].rfind('#', 0) == 0; };
    const bool namesHaveHashes = std::all_of(rows.begin() + 1, rows.end(), hasHash);
    std::vector<Vector> positions;
    for (auto row = rows.begin() + 1; row != rows.end(); ++row)
    {
        if (hasHash(*row) && !namesHaveHashes)
        {
            throw row->Error("a CSV has no comments; delete this row, or the # at its start");
        }
        // An unquoted decimal comma would shift the columns.
        if (row->cells.size() > rows[0].cells.size())
        {
            throw row->Error("the row has more cells than the header");
        }
        Vector& position = positions.emplace_back();
        position.x = ReadMetres(*row, *x, "x", decimalCommas);
        position.y = ReadMetres(*row, *y, "y", decimalCommas);
        position.z = z ? ReadMetres(*row, *z, "z", decimalCommas) : 0;
    }
    return positions;
}

} // namespace ns3::ecc
