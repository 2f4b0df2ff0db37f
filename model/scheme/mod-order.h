// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_MOD_ORDER_H
#define EC_MOD_ORDER_H

#include "../field/integer.h"

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/**
 * Arithmetic modulo n, the order of G. It is counted as field arithmetic. Products and inversions
 * are also counted separately, for a profile that has its own prices for them.
 */
class ModOrder
{
  public:
    /// Records its operations in a group's counts.
    explicit ModOrder(Group& group)
        : m_group(group),
          m_n(ToInteger(group.GetCurve().GetOrder()))
    {
    }

    /// @return a + b, where b may be negative
    Integer Add(const Integer& a, const Integer& b)
    {
        Record(&OperationCounts::fieldAdds);
        return ((a + b) % m_n + m_n) % m_n;
    }

    /// @return ab
    Integer Mul(const Integer& a, const Integer& b)
    {
        Record(&OperationCounts::fieldMuls);
        Record(&OperationCounts::orderMuls);
        return a * b % m_n;
    }

    /// @return 1/a, for an a that has an inverse
    Integer Invert(const Integer& a)
    {
        Record(&OperationCounts::fieldInvs);
        Record(&OperationCounts::orderInvs);
        return PowMod(a, -1, m_n);
    }

  private:
    /// Counts one operation.
    void Record(uint64_t OperationCounts::*count)
    {
        OperationCounts one;
        one.*count = 1;
        m_group.Record(one);
    }

    Group& m_group; ///< Holds the counts
    Integer m_n;    ///< The order of G
};

} // namespace ns3::ecc

#endif // EC_MOD_ORDER_H
