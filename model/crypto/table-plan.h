// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TABLE_PLAN_H
#define EC_TABLE_PLAN_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/**
 * The tables of one EcCrypto, and how a budget is shared among them. A kept table serves a base
 * that is used again and again: G, or a recipient's key. A passing table serves a point that is
 * seen once. A table of logarithms is kept too.
 */
struct TablePlan
{
    /// @return the bytes of a budget: a number, with 0 for no limit, or "ram". Throws InputError.
    static std::optional<uint64_t> ParseBudget(const std::string& text,
                                               std::optional<uint64_t> ramBytes);

    /// @return the number of kept tables, with that of logarithms
    size_t CountKept() const;

    /// @return the bytes of the largest passing table, under its present budget
    uint64_t MeasurePassing() const;

    /// @return the bytes of the smallest kept table that the algorithm can use
    uint64_t MeasureLeastKept() const;

    /// @return the smallest budget that would do
    uint64_t GetLeastBudget() const;

    /**
     * Sets the budgets. There is one passing table at a time, which gets what it can use of an
     * equal share; the kept tables share the rest equally. Throws ConflictError if they cannot fit.
     */
    void Share(uint64_t budget);

    /// The same, where the kept tables are in flash, of a size that may be unknown.
    void ShareApart(uint64_t ramBytes, std::optional<uint64_t> flashBytes);

    Curve curve;                                  ///< Of all tables
    std::string algorithm{};                      ///< Of the kept tables
    size_t keptTables{0};                         ///< How many of those there are
    MultiplierSettings kept{};                    ///< For each of them
    std::optional<uint64_t> keptBudget{};         ///< For all of them
    bool inFlash{false};                          ///< Whether they were made beforehand
    std::vector<std::string> passingAlgorithms{}; ///< Those that are known to be needed
    MultiplierSettings passing{};                 ///< For each of those
    std::optional<uint64_t> jointBudget{};        ///< For both kinds together, if they share one
    unsigned logBits{0};                    ///< The range of a table of logarithms; 0 for none
    std::optional<uint64_t> logBudget{};    ///< Its part of keptBudget
    std::optional<uint64_t> searchBudget{}; ///< For its working memory, if that lies apart
};

} // namespace ns3::ecc

#endif // EC_TABLE_PLAN_H
