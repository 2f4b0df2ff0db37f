// SPDX-License-Identifier: GPL-2.0-only

#include "prime-groups.h"

namespace ns3::ecc
{

std::unique_ptr<Group>
MakeP521Group(const Curve& curve, Coordinates coordinates)
{
    return MakeTunedGroup<PrimeP521>(curve, coordinates);
}

} // namespace ns3::ecc
