// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_HORNER_H
#define EC_HORNER_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/**
 * Horner's rule in the group, R = 2^d * R + T, from the top digit down. Doublings are held back
 * until the next addition, so that the group can run them as one composite step.
 */
class Horner
{
  public:
    /// Starts at O.
    explicit Horner(Group& group)
        : m_group(group)
    {
    }

    /// R = 2^d * R
    void Double(unsigned d = 1)
    {
        m_pending += d;
    }

    /// R = R + term
    void Add(PointView term)
    {
        if (m_pending == 0)
        {
            m_group.Add(m_sum, term);
            return;
        }
        m_group.DoubleTimes(m_sum, m_pending - 1);
        m_group.DoubleAdd(m_sum, term);
        m_pending = 0;
    }

    /// R = R + digit * P, for a digit that is 0 or odd, where P, 3P, 5P, ... start at `first`
    void AddOddMultiple(const PointTable& odd, int32_t digit, size_t first = 0)
    {
        if (digit != 0)
        {
            const PointView entry = odd[first + std::abs(digit) / 2];
            Add({entry.limbs, entry.form, digit < 0});
        }
    }

    /// @return R
    const Point& Finish()
    {
        m_group.DoubleTimes(m_sum, m_pending);
        m_pending = 0;
        return m_sum;
    }

  private:
    Group& m_group;        ///< Does the work
    Point m_sum;           ///< R, but for the pending doublings
    unsigned m_pending{0}; ///< Doublings not yet done
};

} // namespace ns3::ecc

#endif // EC_HORNER_H
