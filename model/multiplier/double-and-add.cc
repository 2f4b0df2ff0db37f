// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "left-to-right.h"

namespace ns3::ecc
{

namespace
{

/// The binary method (Wu, equation 7). For t bits: t - 1 doublings and about t/2 additions.
class DoubleAndAdd : public LeftToRight
{
  public:
    DoubleAndAdd()
        : LeftToRight(1)
    {
    }

  private:
    Digits Recode(const Scalar& k) const override
    {
        return RadixDigits(k, 2);
    }
};

} // namespace

Algorithm
DoubleAndAddAlgorithm()
{
    return {"double-and-add", MakePlain<DoubleAndAdd>};
}

} // namespace ns3::ecc
