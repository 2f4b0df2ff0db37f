// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_POSITIONS_H
#define EC_POSITIONS_H

#include "ns3/vector.h"

#include <string>
#include <vector>

namespace ns3::ecc
{

/// @return the names of the shapes that nodes can stand in
const std::vector<std::string>& ListArrangements();

/// @return the positions in a grid (filled row by row), a chain, or a star (whose hub is last)
std::vector<Vector> Arrange(const std::string& shape, uint32_t nodes, double spacing);

/// @return the positions in a CSV with a row for each node, and columns x, y and perhaps z. Throws
/// InputError.
std::vector<Vector> ParsePositions(const std::string& bytes);

} // namespace ns3::ecc

#endif // EC_POSITIONS_H
