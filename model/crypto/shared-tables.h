// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SHARED_TABLES_H
#define EC_SHARED_TABLES_H

#include "ns3/ec-cost.h"
#include "ns3/ec-log-table.h"
#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/// A prepared multiplier, and what preparing it took.
struct PreparedBase
{
    std::unique_ptr<Multiplier> multiplier; ///< Prepared, unless no multiplication is expected
    Work work;                              ///< Recorded when it was built
};

/**
 * @return a multiplier that is prepared for a base. Nodes that ask for the same one share its
 * memory on the host for as long as any holds it, and each is charged the recorded work. It is
 * built with the threads and lanes of the group that asks.
 */
std::shared_ptr<const PreparedBase> PrepareShared(const std::string& algorithm,
                                                  const Curve& curve,
                                                  const MultiplierSettings& settings,
                                                  const Point& base,
                                                  uint64_t expected,
                                                  const Group& asker);

/// A table of logarithms, and what building it took.
struct PreparedLogs
{
    std::unique_ptr<LogTable> table; ///< Never null
    Work work;                       ///< Recorded when it was built
};

/// @return a table of logarithms, which is shared in the same way
std::shared_ptr<const PreparedLogs> PrepareSharedLogs(const Curve& curve,
                                                      Coordinates coordinates,
                                                      const LogTable::Shape& shape,
                                                      const Group& asker);

} // namespace ns3::ecc

#endif // EC_SHARED_TABLES_H
