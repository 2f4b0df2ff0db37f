// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PRIME_FACTORY_H
#define EC_PRIME_FACTORY_H

#include "composite-group.h"
#include "jacobian-group.h"

namespace ns3::ecc
{

/// @return the group of a prime curve on one kind of field
template <class Field>
std::unique_ptr<Group>
MakePrimeGroup(const Curve& curve, Coordinates coordinates)
{
    switch (coordinates)
    {
    case Coordinates::AFFINE:
        return std::make_unique<AffineGroup<PrimeGroup<Field>>>(curve);
    case Coordinates::AFFINE_COMPOSITE:
        return std::make_unique<CompositeGroup<Field>>(curve);
    default:
        return std::make_unique<JacobianGroup<Field>>(curve);
    }
}

} // namespace ns3::ecc

#endif // EC_PRIME_FACTORY_H
