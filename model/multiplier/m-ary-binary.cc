// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "table-sum.h"

namespace ns3::ecc
{

namespace
{

/**
 * Wu's section 3.6 at its optimum, B = 2: the table of all 2^i * P, built directly by doubling. For
 * t bits it has t points, and a scalar takes about t/2 additions.
 */
class MaryBinary : public TableSum
{
  private:
    void DoPrepare(Group& group, const Point& base, uint64_t /* expected */) override
    {
        std::vector<Point> powers(group.GetCurve().GetOrder().GetBitLength(), base);
        for (size_t i = 1; i < powers.size(); ++i)
        {
            powers[i] = powers[i - 1];
            group.Double(powers[i]);
        }
        group.Normalize(powers);
        SetTable(group, powers);
    }
};

} // namespace

Algorithm
MaryBinaryAlgorithm()
{
    return SummingEntries({"m-ary-binary", MakePlain<MaryBinary>});
}

} // namespace ns3::ecc
