// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_AFFINE_GROUP_H
#define EC_AFFINE_GROUP_H

#include "prime-group.h"

namespace ns3::ecc
{

/// The chord-and-tangent law, with one inversion in each operation (Wu, equations 2 to 5).
template <class Field>
class AffineGroup : public PrimeGroup<Field>
{
  public:
    /// Makes the group of a curve.
    explicit AffineGroup(const Curve& curve)
        : PrimeGroup<Field>(curve)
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
            return;
        }
        const Affine p1 = this->LoadAffine(r);
        if (p1.x == p2.x && p1.y == p2.y)
        {
            AffineGroup::Double(r);
            return;
        }
        ++this->m_counts.pointAdds;
        if (p1.x == p2.x)
        {
            r.form = PointForm::INFINITE;
            return;
        }
        const Element slope = m_f.Mul(m_f.Sub(p2.y, p1.y), m_f.Invert(m_f.Sub(p2.x, p1.x)));
        this->StoreAffine(r, SumAlong(slope, p1, p2.x));
    }

    /// 1I + 2M + 2S
    void Double(Point& r) override
    {
        if (r.IsInfinity())
        {
            return;
        }
        ++this->m_counts.pointDoubles;
        const Affine p = this->LoadAffine(r);
        if (m_f.IsZero(p.y))
        {
            r.form = PointForm::INFINITE;
            return;
        }
        const Element slope = m_f.Mul(this->TangentNumerator(p.x), m_f.Invert(m_f.Twice(p.y)));
        this->StoreAffine(r, SumAlong(slope, p, p.x));
    }

  protected:
    using typename PrimeGroup<Field>::Element;
    using typename PrimeGroup<Field>::Affine;
    using PrimeGroup<Field>::m_f;

    /// Every point is affine already.
    void NormalizeRange(Point* /* points */, size_t /* count */) override
    {
    }

    /// @return p1 + p2, from the slope of the line through them: 1M + 1S
    Affine SumAlong(const Element& slope, const Affine& p1, const Element& x2)
    {
        const Element x = m_f.Sub(m_f.Sub(m_f.Sqr(slope), p1.x), x2);
        return {x, m_f.Sub(m_f.Mul(slope, m_f.Sub(p1.x, x)), p1.y)};
    }
};

} // namespace ns3::ecc

#endif // EC_AFFINE_GROUP_H
