// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "left-to-right.h"

namespace ns3::ecc
{

namespace
{

/// The width-w NAF: about t/(w + 1) additions for t bits. Signed digits need only 2^(w-2) points.
class Wnaf : public LeftToRight
{
  public:
    explicit Wnaf(unsigned w)
        : LeftToRight(size_t{1} << (w - 2)),
          m_w(w)
    {
    }

  private:
    Digits Recode(const Scalar& k) const override
    {
        return WindowNaf(k, m_w);
    }

    unsigned m_w; ///< The width
};

} // namespace

Algorithm
WnafAlgorithm()
{
    return {"wnaf", MakeWindowed<Wnaf>, {2, 5, 10}};
}

} // namespace ns3::ecc
