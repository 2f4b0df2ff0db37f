// SPDX-License-Identifier: GPL-2.0-only

#include "csv-row.h"

#include "../../model/support/text.h"
#include "../../model/support/units.h"

#include <cmath>

namespace ns3::ecc
{

std::optional<double>
Rounded(std::optional<double> value)
{
    // Adding zero turns -0 into 0.
    return value ? std::optional(std::round(*value * 1e9) / 1e9 + 0.0) : std::nullopt;
}

void
CsvRow::AddText(const std::string& column, const std::string& text)
{
    const bool formula = text.find_first_of("=+-@\t\r'") == 0;
    std::string cell = formula ? "'" : "";
    for (const char c : text)
    {
        cell.append(c == '"' ? 2 : 1, c);
    }
    Add(column, cell.find_first_of(",;\"\r\n") == std::string::npos ? cell : '"' + cell + '"');
}

void
CsvRow::AddWhole(const std::string& column, std::optional<uint64_t> value)
{
    Add(column, value ? std::to_string(*value) : "");
}

void
CsvRow::AddReal(const std::string& column, std::optional<double> value)
{
    Add(column, value ? FormatReal(*value) : "");
}

void
CsvRow::AddBool(const std::string& column, std::optional<bool> value)
{
    Add(column, !value ? "" : *value ? "true" : "false");
}

void
CsvRow::AddSeconds(const std::string& column, std::optional<int64_t> nanoseconds)
{
    Add(column, nanoseconds ? FormatSeconds(*nanoseconds) : "");
}

void
CsvRow::AddCounts(const std::optional<OperationCounts>& counts)
{
    const auto add = [&](const std::string& column, uint64_t OperationCounts::*count) {
        AddWhole(column, counts ? std::optional(*counts.*count) : std::nullopt);
    };
    add("point_adds", &OperationCounts::pointAdds);
    add("point_doubles", &OperationCounts::pointDoubles);
    add("field_muls", &OperationCounts::fieldMuls);
    add("field_sqrs", &OperationCounts::fieldSqrs);
    add("field_adds", &OperationCounts::fieldAdds);
    add("field_invs", &OperationCounts::fieldInvs);
    add("field_sqrts", &OperationCounts::fieldSqrts);
    add("field_legendres", &OperationCounts::fieldLegendres);
}

std::string
CsvRow::GetHeader() const
{
    return m_header + "\n";
}

std::string
CsvRow::GetValues() const
{
    return m_values + "\n";
}

void
CsvRow::Add(const std::string& column, const std::string& cell)
{
    const std::string separator = m_header.empty() ? "" : ",";
    m_header += separator + column;
    m_values += separator + cell;
}

} // namespace ns3::ecc
