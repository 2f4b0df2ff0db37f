// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "left-to-right.h"

namespace ns3::ecc
{

namespace
{

/// The non-adjacent form, with digits 0 and +-1 (Wu, equation 9): about t/3 additions for t bits.
class Naf : public LeftToRight
{
  public:
    Naf()
        : LeftToRight(1)
    {
    }

  private:
    Digits Recode(const Scalar& k) const override
    {
        return WindowNaf(k, 2);
    }
};

} // namespace

Algorithm
NafAlgorithm()
{
    return {"naf", MakePlain<Naf>};
}

} // namespace ns3::ecc
