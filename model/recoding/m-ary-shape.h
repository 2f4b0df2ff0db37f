// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_M_ARY_SHAPE_H
#define EC_M_ARY_SHAPE_H

#include "ns3/ec-scalar.h"

namespace ns3::ecc
{

/// The shape of an M-ary table.
struct MaryShape
{
    unsigned rows;  ///< d, the digits in a scalar
    uint32_t radix; ///< B
};

/// @return the principal branch of Lambert's W, the w with w * e^w = x, for x >= 0
double LambertW(double x);

/// @return the least B >= 2 with B^d >= n, in integer arithmetic. Throws InputError above 2^31.
uint32_t LeastRadix(const Scalar& n, unsigned d);

/**
 * @return Wu's optimum for Q multiplications: d = ceil(ln p / (W(Q/e) + 1)), and the least radix.
 *         If that table has more than `mostPoints` points, the shape with the least d(B + Q) among
 *         those that fit; B = 2 if none does.
 */
MaryShape ChooseMaryShape(const Scalar& p,
                          const Scalar& n,
                          uint64_t q,
                          uint64_t mostPoints = UINT64_MAX);

} // namespace ns3::ecc

#endif // EC_M_ARY_SHAPE_H
