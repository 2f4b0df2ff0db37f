// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "left-to-right.h"

namespace ns3::ecc
{

namespace
{

/**
 * The 2^k-ary method (Wu, equations 12 to 14). For a digit u * 2^s with u odd: double k - s times,
 * add uP, double s times. The table has 2^(k-1) points.
 */
class TwoKary : public LeftToRight
{
  public:
    explicit TwoKary(unsigned width)
        : LeftToRight(size_t{1} << (width - 1)),
          m_width(width)
    {
    }

  private:
    Digits Recode(const Scalar& scalar) const override
    {
        return OddPartDigits(scalar, m_width);
    }

    unsigned m_width; ///< k
};

} // namespace

Algorithm
TwoKaryAlgorithm()
{
    return {"2k-ary", MakeWindowed<TwoKary>, {1, 5, 10}};
}

} // namespace ns3::ecc
