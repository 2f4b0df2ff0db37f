// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_AFFINE_GROUP_H
#define EC_AFFINE_GROUP_H

#include "../field/limbs.h"

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/**
 * The chord-and-tangent law, with one inversion in each operation (Wu, equations 2 to 5). The
 * Equation, PrimeGroup or BinaryGroup, supplies the tangent and the third point on a line.
 */
template <class Equation>
class AffineGroup : public Equation
{
  public:
    /// Makes the group of a curve.
    explicit AffineGroup(const Curve& curve)
        : Equation(curve)
    {
    }

    /// 1I + 2M + 1S
    void Add(Point& r, PointView q) override
    {
        if (q.form == PointForm::INFINITE)
        {
            return;
        }
        const Affine p2 = this->LoadAffine(q);
        if (r.IsInfinity())
        {
            this->StoreAffine(r, p2);
        }
        else
        {
            AddFinite(r, p2);
        }
    }

    /// 1I + 2M + 2S
    void Double(Point& r) override
    {
        if (!r.IsInfinity())
        {
            AddFinite(r, this->LoadXy(r));
        }
    }

    void Apply(Endomorphism map, Point& r) override
    {
        Equation::Apply(map, r);
        this->Normalize(r);
    }

  protected:
    using Equation::m_f;
    using typename Equation::Affine;
    using typename Equation::Element;
    using typename Equation::Fraction;

    /// Counts an addition or a doubling. @return the slope of the line through the two points
    EC_INLINE Fraction SlopeThrough(const Affine& p1, const Affine& p2)
    {
        if (m_f.Equal(p1.x, p2.x) && m_f.Equal(p1.y, p2.y))
        {
            ++this->m_counts.pointDoubles;
            return this->Tangent(p1);
        }
        ++this->m_counts.pointAdds;
        return {m_f.Sub(p2.y, p1.y), m_f.Sub(p2.x, p1.x)};
    }

  private:
    /// r = r + p2, for a finite r
    void AddFinite(Point& r, const Affine& p2)
    {
        const Affine p1 = this->LoadXy(r);
        const auto [rise, run] = SlopeThrough(p1, p2);
        if (m_f.IsZero(run))
        {
            r.form = PointForm::INFINITE;
        }
        else
        {
            this->StoreAffine(r, this->SumAlong(m_f.Mul(rise, m_f.Invert(run)), p1, p2.x));
        }
    }
};

} // namespace ns3::ecc

#endif // EC_AFFINE_GROUP_H
