// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CPU_PATH_H
#define EC_CPU_PATH_H

#include <vector>

namespace ns3::ecc
{

/// @return whether the tuned fields use MULX, ADX and AVX2: if the processor has them, unless the
///         environment variable EC_ELGAMAL_PORTABLE is 1. Results are the same either way.
bool UsesAdx();

/// Overrides that choice for groups made from now on. For tests, since Valgrind hides ADX.
void SetUsesAdx(bool adx);

/// The instructions that work on a batch.
enum class LaneSet
{
    NONE,  ///< Those that work on single points
    PLAIN, ///< IFMA's limbs in portable code, for tests
    AVX2,  ///< Four lanes
    IFMA,  ///< Eight lanes, of AVX-512
};

/// @return the sets that this processor can run, in the order above
std::vector<LaneSet> ListLaneSets();

/// @return a set's name, as EC_ELGAMAL_LANES takes it
const char* GetName(LaneSet set);

/// @return the set that the environment variable EC_ELGAMAL_LANES names, or else the fastest one.
///         Throws InputError if this processor has no set of that name.
LaneSet GetLaneSet();

/// Overrides that choice for groups that turn lanes on from now on. For tests and benchmarks.
void SetLaneSet(LaneSet set);

} // namespace ns3::ecc

#endif // EC_CPU_PATH_H
