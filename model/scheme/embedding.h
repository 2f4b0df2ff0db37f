// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_EMBEDDING_H
#define EC_EMBEDDING_H

#include "ns3/ec-group.h"

namespace ns3::ecc
{

// Koblitz's embedding of a block in a point. x is the block followed by a counter byte, which
// counts up from 0 until x belongs to a point of G's subgroup.

/// @return floor((bits - 1)/8) - 1, so that any x is in the field. Throws InputError if unusable.
size_t GetBlockBytes(const Curve& curve);

/// @return the point for a block of `size` bytes, which zeros fill up to the block size
Point EmbedBlock(Group& group, const uint8_t* block, size_t size);

/// @return the same for each block of `size` bytes of a message
std::vector<Point> EmbedBlocks(Group& group, const uint8_t* bytes, size_t size);

/// Reads `size` bytes from a normalised point. Throws RejectedError if EmbedBlock gives no such
/// point.
void ExtractBlock(Group& group, const Point& point, uint8_t* block, size_t size);

} // namespace ns3::ecc

#endif // EC_EMBEDDING_H
