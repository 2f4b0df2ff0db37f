// SPDX-License-Identifier: GPL-2.0-only

#include "group-factory.h"

#include "../field/fixed-field.h"
#include "../field/gmp-field.h"
#include "../field/primes.h"
#include "affine-group.h"
#include "jacobian-group.h"

namespace ns3::ecc
{

namespace
{

template <class Field>
std::unique_ptr<Group>
MakePrimeGroup(const Curve& curve, Coordinates coordinates)
{
    if (coordinates == Coordinates::AFFINE)
    {
        return std::make_unique<AffineGroup<Field>>(curve);
    }
    return std::make_unique<JacobianGroup<Field>>(curve);
}

template <class Prime, class... Others>
GroupFactory
ChooseField(const Scalar& p)
{
    if (FixedField<Prime>::Serves(p))
    {
        return MakePrimeGroup<FixedField<Prime>>;
    }
    if constexpr (sizeof...(Others) > 0)
    {
        return ChooseField<Others...>(p);
    }
    return MakePrimeGroup<GmpField>;
}

} // namespace

GroupFactory
ChooseGroupFactory(const CurveParameters& parameters)
{
    return ChooseField<PrimeK256, PrimeP256, PrimeP384, PrimeP521>(parameters.modulus);
}

} // namespace ns3::ecc
