// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CSV_ROW_H
#define EC_CSV_ROW_H

#include "ns3/ec-counts.h"

#include <optional>
#include <string>

namespace ns3::ecc
{

/// @return a number to nine decimals, so that its last digits are not noise
std::optional<double> Rounded(std::optional<double> value);

/// A row of a CSV, built together with its header so that the two cannot drift apart.
class CsvRow
{
  public:
    /// Adds text. If a spreadsheet would run it as a formula, it gains a leading apostrophe.
    void AddText(const std::string& column, const std::string& text);

    /// Adds a count; one that is not known is left empty, here and below.
    void AddWhole(const std::string& column, std::optional<uint64_t> value);

    /// Adds a number.
    void AddReal(const std::string& column, std::optional<double> value);

    /// Adds true or false.
    void AddBool(const std::string& column, std::optional<bool> value);

    /// Adds a time in seconds, to the nanosecond.
    void AddSeconds(const std::string& column, std::optional<int64_t> nanoseconds);

    /// Adds the columns of the point and field operations.
    void AddCounts(const std::optional<OperationCounts>& counts);

    /// @return the line of column names
    std::string GetHeader() const;

    /// @return the line of values
    std::string GetValues() const;

  private:
    /// Adds a cell as it will be written.
    void Add(const std::string& column, const std::string& cell);

    std::string m_header; ///< Names so far
    std::string m_values; ///< Cells so far
};

} // namespace ns3::ecc

#endif // EC_CSV_ROW_H
