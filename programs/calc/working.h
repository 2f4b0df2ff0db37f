// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_WORKING_H
#define EC_WORKING_H

#include "../../model/curve/plain-curve.h"

#include <iosfwd>

namespace ns3::ecc
{

// The lines that a student would write.

/// Shows p + q: the line through them, its slope, the inverse in that, and each reduction.
void ShowAddition(std::ostream& out,
                  const PlainCurve& curve,
                  const PlainPoint& p,
                  const PlainPoint& q);

/// Shows, for a short k, each multiple that double-and-add passes on its way to kp.
void ShowMultiples(std::ostream& out,
                   const PlainCurve& curve,
                   const Integer& k,
                   const std::string& name,
                   const PlainPoint& p);

/// @return a number with its prime factors, as in "28 = 2^2 * 7"
std::string FormatFactors(const Integer& n);

} // namespace ns3::ecc

#endif // EC_WORKING_H
