// SPDX-License-Identifier: GPL-2.0-only

#include "../field/gmp-field.h"
#include "lopez-dahab-group.h"
#include "prime-groups.h"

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
        return std::make_unique<MaybeChecked<AffineGroup<BinaryGroup>>>(curve);
    case Coordinates::AFFINE_COMPOSITE:
        throw ConflictError("affine-composite cannot run on " + curve.GetName() +
                            "; its formulas are for prime curves");
    case Coordinates::BATCH_AFFINE:
        return std::make_unique<MaybeChecked<BatchAffineGroup<AffineGroup<BinaryGroup>>>>(curve);
    default:
        return std::make_unique<MaybeChecked<LopezDahabGroup>>(curve);
    }
}

} // namespace

GroupFactory
ChooseGroupFactory(const CurveParameters& parameters)
{
    const Scalar& p = parameters.modulus;
    if (parameters.binary)
    {
        return MakeBinaryGroup;
    }
    if (IsModulus<PrimeK256>(p))
    {
        return MakeK256Group;
    }
    if (IsModulus<PrimeP256>(p))
    {
        return MakeP256Group;
    }
    if (IsModulus<PrimeP384>(p))
    {
        return MakeP384Group;
    }
    if (IsModulus<PrimeP521>(p))
    {
        return MakeP521Group;
    }
    return MakePrimeGroup<GmpField>;
}

} // namespace ns3::ecc
