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

/// @return the column of a coordinate, which may be headed as in x, x_m or X (m)
std::optional<size_t>
FindColumn(const CsvLine& header, const std::string& axis)
{
    std::optional<size_t> found;
    for (size_t i = 0; i < header.cells.size(); ++i)
    {
        const std::string name = ToLower(header.cells[i]);
        if (name == axis || name == axis + "_m" || name == axis + " (m)")
        {
            found = !found ? i : throw header.Error("there are two columns for " + axis);
        }
    }
    return found;
}

double
ReadMetres(const CsvLine& row, size_t column, const std::string& axis)
{
    std::string cell = column < row.cells.size() ? row.cells[column] : "";
    const std::string quoted = axis + " = '" + Printable(cell) + "'";
    if (constexpr std::string_view minusSign = "\xe2\x88\x92"; cell.rfind(minusSign, 0) == 0)
    {
        cell.replace(0, minusSign.size(), "-");
    }
    try
    {
        const std::string sign = cell.rfind('-', 0) == 0 ? "-" : "";
        return ParseReal(sign + WithDecimalPoint(cell.substr(sign.size())),
                         -MAX_METRES,
                         MAX_METRES);
    }
    catch (const InputError& error)
    {
        throw row.Error(quoted + ": " + error.what());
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
    std::vector<Vector> positions;
    for (auto row = rows.begin() + 1; row != rows.end(); ++row)
    {
        // An unquoted decimal comma would shift the columns.
        if (row->cells.size() > rows[0].cells.size())
        {
            throw row->Error("the row has more cells than the header");
        }
        Vector& position = positions.emplace_back();
        position.x = ReadMetres(*row, *x, "x");
        position.y = ReadMetres(*row, *y, "y");
        position.z = z ? ReadMetres(*row, *z, "z") : 0;
    }
    return positions;
}

} // namespace ns3::ecc
