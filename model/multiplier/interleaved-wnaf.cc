// SPDX-License-Identifier: GPL-2.0-only

#include "built-in.h"
#include "interleave.h"

namespace ns3::ecc
{

namespace
{

/// The width-w NAFs of k and l, each with its own table, sharing the doublings (Chen, section 2).
class InterleavedWnaf : public DoubleMultiplier
{
  public:
    explicit InterleavedWnaf(unsigned w)
        : m_w(w),
          m_odd(size_t{1} << (w - 2))
    {
    }

    std::vector<NamedDigits> GetDigits(const SignedScalar& k, const SignedScalar& l) const override
    {
        return DigitsOf(Recode(k, l));
    }

  private:
    void DoPrepare(Group& group, const Point& p, const Point& q) override
    {
        SetTable(group, OddMultiplesOfEach(group, GetSettings().coordinates, {p, q}, m_odd));
    }

    Point DoMultiply(Group& group, const SignedScalar& k, const SignedScalar& l) const override
    {
        return Interleave(group, m_table, Recode(k, l));
    }

    std::vector<Term> Recode(const SignedScalar& k, const SignedScalar& l) const
    {
        return {NafTerm("k, for P", k, m_w, 0), NafTerm("l, for Q", l, m_w, m_odd)};
    }

    unsigned m_w; ///< The width
    size_t m_odd; ///< Odd multiples of each base
};

} // namespace

Algorithm
InterleavedWnafAlgorithm()
{
    return ForTwoScalars({"interleaved-wnaf", MakeWindowed<InterleavedWnaf>, {2, 5, 10}});
}

} // namespace ns3::ecc
