// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CPU_PATH_H
#define EC_CPU_PATH_H

namespace ns3::ecc
{

/// @return whether the tuned fields use MULX, ADX and AVX2: if the processor has them, unless the
///         environment variable EC_ELGAMAL_PORTABLE is 1. Results are the same either way.
bool UsesAdx();

/// Overrides that choice for groups made from now on. For tests, since Valgrind hides ADX.
void SetUsesAdx(bool adx);

} // namespace ns3::ecc

#endif // EC_CPU_PATH_H
