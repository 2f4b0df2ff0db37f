// SPDX-License-Identifier: GPL-2.0-only

#include "prime-groups.h"

namespace ns3::ecc
{

std::unique_ptr<Group>
MakeP256Group(const Curve& curve, Coordinates coordinates)
{
    return MakeTunedGroup<PrimeP256>(curve, coordinates);
}

} // namespace ns3::ecc
