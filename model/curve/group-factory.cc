// SPDX-License-Identifier: GPL-2.0-only

#include "group-factory.h"

#include "../field/fixed-field.h"
#include "../field/gmp-field.h"
#include "../field/primes.h"
#include "lopez-dahab-group.h"
#include "prime-factory.h"

#include "ns3/ec-error.h"

namespace ns3::ecc
{

namespace
{

std::unique_ptr<Group>
MakeBinaryGroup(const Curve& curve, Coordinates coordinates)
{
    switch (coordinates)
    {
    case Coordinates::AFFINE:
        return std::make_unique<AffineGroup<BinaryGroup>>(curve);
    case Coordinates::AFFINE_COMPOSITE:
        throw InputError("affine-composite cannot run on " + curve.GetName() +
                         "; its formulas are for prime curves");
    default:
        return std::make_unique<LopezDahabGroup>(curve);
    }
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
    return parameters.binary
               ? MakeBinaryGroup
               : ChooseField<PrimeK256, PrimeP256, PrimeP384, PrimeP521>(parameters.modulus);
}

} // namespace ns3::ecc
