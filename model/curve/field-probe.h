// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_FIELD_PROBE_H
#define EC_FIELD_PROBE_H

#include "ns3/ec-counts.h"

#include <cstddef>

namespace ns3::ecc
{

/// Lets calibration run a group's field operations on their own. It is reached by casting a Group.
class FieldProbe
{
  public:
    virtual ~FieldProbe() = default;

    /**
     * Runs `times` multiplications, squarings, additions or inversions. `operation` is the counter
     * of the kind that is wanted.
     */
    virtual void Exercise(uint64_t OperationCounts::*operation, size_t times) = 0;
};

} // namespace ns3::ecc

#endif // EC_FIELD_PROBE_H
