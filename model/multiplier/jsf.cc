// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "joint-method.h"

namespace ns3::ecc
{

namespace
{

/// Solinas's joint sparse form: half of the columns are not zero, and the table has four points.
class Jsf : public JointMethod
{
  private:
    void DoPrepare(Group& group, const Point& p, const Point& q) override
    {
        const auto [sum, difference] = group.AddAndSubtract(q, p);
        SetEntries(group,
                   {JointCode(1, 0), JointCode(0, 1), JointCode(1, 1), JointCode(-1, 1)},
                   {p, q, sum, difference});
    }

    Digits Recode(const Scalar& k, const Scalar& l) const override
    {
        return ToCodes(JointSparseForm(k, l));
    }
};

} // namespace

Algorithm
JsfAlgorithm()
{
    return ForTwoScalars({"jsf", MakePlain<Jsf>});
}

} // namespace ns3::ecc
