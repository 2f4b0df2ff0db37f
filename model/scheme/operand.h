// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_OPERAND_H
#define EC_OPERAND_H

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/// @return a point that another job may have left projective, in a form that this group can add
inline Point
ToOperand(Group& group, Point point)
{
    if (group.GetCoordinates() != Coordinates::JACOBIAN)
    {
        group.Normalize(point);
    }
    return point;
}

} // namespace ns3::ecc

#endif // EC_OPERAND_H
