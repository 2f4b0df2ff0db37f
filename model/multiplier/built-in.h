// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_BUILT_IN_H
#define EC_BUILT_IN_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

// The registry entries of the built-in algorithms. Each is defined in the file of its name.

Algorithm DoubleAndAddAlgorithm();
Algorithm NafAlgorithm();
Algorithm TwoKaryAlgorithm();
Algorithm SlidingWindowAlgorithm();
Algorithm MontgomeryLadderAlgorithm();
Algorithm FixedBaseCombAlgorithm();
Algorithm FixedWindowAlgorithm();
Algorithm MaryAlgorithm();
Algorithm MaryBinaryAlgorithm();
Algorithm WnafAlgorithm();
Algorithm OpenSslAlgorithm();

/// @return whether an entry is one of these, and so has passed the module's tests
bool IsBuiltIn(const Algorithm& algorithm);

/// Makes a multiplier that takes no settings.
template <class T>
std::unique_ptr<Multiplier>
MakePlain(const Curve& /* curve */, const MultiplierSettings& /* settings */)
{
    return std::make_unique<T>();
}

/// Makes a multiplier that takes a window width.
template <class T>
std::unique_ptr<Multiplier>
MakeWindowed(const Curve& /* curve */, const MultiplierSettings& settings)
{
    return std::make_unique<T>(settings.window);
}

} // namespace ns3::ecc

#endif // EC_BUILT_IN_H
