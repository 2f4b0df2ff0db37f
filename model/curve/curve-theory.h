// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CURVE_THEORY_H
#define EC_CURVE_THEORY_H

#include "../field/number-theory.h"

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/// @return kP by double-and-add, for any point of the curve and any k. For checks, not for study.
Point MultiplyPlainly(Group& group, const Scalar& k, const Point& p);

/// Throws InputError unless the field is prime, the curve is not singular, and G lies on it.
void CheckEquation(const CurveParameters& parameters);

/// Throws InputError unless n is G's order and any stated cofactor is right. @return the cofactor
Scalar CheckOrder(const Curve& curve);

/// @return beta and lambda, if a = 0, n is prime, and phi maps G's subgroup to itself
std::optional<CubeRootOfUnity> FindCubeRootOfUnity(const Curve& curve);

} // namespace ns3::ecc

#endif // EC_CURVE_THEORY_H
