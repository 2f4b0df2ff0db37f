// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_JACOBIAN_GROUP_H
#define EC_JACOBIAN_GROUP_H

#include "prime-group.h"

namespace ns3::ecc
{

/**
 * The group law on (X : Y : Z), where x = X/Z^2 and y = Y/Z^3. Z is never 0: O has its own form.
 * Every addition brings its operands to one Z, then adds them by Meloni's co-Z formula.
 */
template <class Field>
class JacobianGroup : public PrimeGroup<Field>
{
  public:
    /// Makes the group of a curve.
    explicit JacobianGroup(const Curve& curve)
        : PrimeGroup<Field>(curve)
    {
    }

    /// 12M + 4S, or 8M + 3S if either point is affine
    void Add(Point& r, PointView q) override
    {
        if (q.form == PointForm::INFINITE)
        {
            return;
        }
        Jacobian p2 = Load(q);
        if (r.IsInfinity())
        {
            Store(r, p2);
            r.form = q.form;
            return;
        }
        Jacobian p1 = Load(r);
        if (q.form == PointForm::AFFINE)
        {
            Rescale(p2.xy, p1.z);
        }
        else if (r.form == PointForm::AFFINE)
        {
            Rescale(p1.xy, p2.z);
            p1.z = p2.z;
        }
        else
        {
            Rescale(p1.xy, p2.z);
            Rescale(p2.xy, p1.z);
            p1.z = m_f.Mul(p1.z, p2.z);
        }
        const Element h = m_f.Sub(p2.xy.x, p1.xy.x);
        if (m_f.IsZero(h) && p1.xy.y == p2.xy.y)
        {
            Double(r);
            return;
        }
        ++this->m_counts.pointAdds;
        if (m_f.IsZero(h))
        {
            r.form = PointForm::INFINITE;
            return;
        }
        Store(r, {AddCoZ(p1.xy, p2.xy, h), m_f.Mul(p1.z, h)});
    }

    /// 3M + 4S if a = 0; 4M + 4S if a = -3; otherwise 4M + 6S
    void Double(Point& r) override
    {
        if (r.IsInfinity())
        {
            return;
        }
        ++this->m_counts.pointDoubles;
        const Jacobian p = Load(r);
        if (m_f.IsZero(p.xy.y))
        {
            r.form = PointForm::INFINITE;
            return;
        }
        const Element y2 = m_f.Twice(p.xy.y);
        const Element yy4 = m_f.Sqr(y2);
        const Element m = TangentNumerator(p);
        const Element s = m_f.Mul(p.xy.x, yy4);
        const Element z = m_f.Mul(y2, p.z);
        const Element yyyy8 = m_f.Half(m_f.Sqr(yy4));
        const Element x = m_f.Sub(m_f.Sqr(m), m_f.Twice(s));
        Store(r, {{x, m_f.Sub(m_f.Mul(m, m_f.Sub(s, x)), yyyy8)}, z});
    }

    /// (r + q) + r, where the first sum leaves r with its own Z: 13M + 5S (Longa and Miri)
    void DoubleAdd(Point& r, PointView q) override
    {
        if (r.IsInfinity() || q.form != PointForm::AFFINE)
        {
            Group::DoubleAdd(r, q);
            return;
        }
        auto [p1, z] = Load(r);
        Affine p2 = this->LoadAffine(q);
        Rescale(p2, z);
        const Element h1 = m_f.Sub(p2.x, p1.x);
        if (m_f.IsZero(h1)) // q = +-r
        {
            Group::DoubleAdd(r, q);
            return;
        }
        ++this->m_counts.pointDoubles;
        ++this->m_counts.pointAdds;
        const Affine sum = AddCoZ(p1, p2, h1);
        const Element h2 = m_f.Sub(sum.x, p1.x);
        if (m_f.IsZero(h2)) // r + q = -r
        {
            r.form = PointForm::INFINITE;
            return;
        }
        Store(r, {AddCoZ(p1, sum, h2), m_f.Mul(m_f.Mul(z, h1), h2)});
    }

  protected:
    using typename PrimeGroup<Field>::Element;
    using typename PrimeGroup<Field>::Affine;
    using PrimeGroup<Field>::m_f;

    /// 1I, and 6M + 1S for each point, less 3M
    void NormalizeRange(Point* points, size_t count) override
    {
        m_inverses.clear();
        for (size_t i = 0; i < count; ++i)
        {
            if (points[i].form == PointForm::PROJECTIVE)
            {
                m_inverses.push_back(m_f.Load(points[i].limbs.data(), 2));
            }
        }
        m_f.InvertAll(m_inverses);
        auto inverse = m_inverses.begin();
        for (size_t i = 0; i < count; ++i)
        {
            if (points[i].form == PointForm::PROJECTIVE)
            {
                Affine p = this->LoadAffine(points[i]);
                Rescale(p, *inverse++);
                this->StoreAffine(points[i], p);
            }
        }
    }

  private:
    /// A finite point.
    struct Jacobian
    {
        Affine xy; ///< X and Y
        Element z; ///< Z
    };

    /// @return a finite point, with the view's sign applied
    Jacobian Load(PointView p)
    {
        return {this->LoadAffine(p),
                p.form == PointForm::AFFINE ? m_f.One() : m_f.Load(p.limbs, 2)};
    }

    /// r = p
    void Store(Point& r, const Jacobian& p)
    {
        this->StoreAffine(r, p.xy);
        m_f.Store(r.limbs.data(), 2, p.z);
        r.form = PointForm::PROJECTIVE;
    }

    /// Changes X and Y to go with a Z that is `factor` times larger: 3M + 1S
    void Rescale(Affine& p, const Element& factor)
    {
        const Element square = m_f.Sqr(factor);
        p.x = m_f.Mul(p.x, square);
        p.y = m_f.Mul(p.y, m_f.Mul(square, factor));
    }

    /**
     * Adds two points that share Z, where h = X2 - X1 is not 0: 4M + 2S.
     * @return the sum, which goes with Z * h. p1 is changed to go with it too.
     */
    Affine AddCoZ(Affine& p1, const Affine& p2, const Element& h)
    {
        const Element rise = m_f.Sub(p2.y, p1.y);
        const Element hh = m_f.Sqr(h);
        const Element riseSquared = m_f.Sqr(rise);
        const Element b = m_f.Mul(p1.x, hh);
        const Element c = m_f.Mul(p2.x, hh);
        p1 = {b, m_f.Mul(p1.y, m_f.Sub(c, b))};
        const Element x = m_f.Sub(m_f.Sub(riseSquared, b), c);
        return {x, m_f.Sub(m_f.Mul(rise, m_f.Sub(b, x)), p1.y)};
    }

    /// @return 3X^2 + aZ^4
    Element TangentNumerator(const Jacobian& p)
    {
        if (this->m_aIsZero)
        {
            return m_f.Thrice(m_f.Sqr(p.xy.x));
        }
        const Element zz = m_f.Sqr(p.z);
        if (this->m_aIsMinusThree)
        {
            return m_f.Thrice(m_f.Mul(m_f.Sub(p.xy.x, zz), m_f.Add(p.xy.x, zz)));
        }
        return m_f.Add(m_f.Thrice(m_f.Sqr(p.xy.x)), m_f.Mul(this->m_a, m_f.Sqr(zz)));
    }

    std::vector<Element> m_inverses; ///< NormalizeRange's Zs, kept to spare allocations
};

} // namespace ns3::ecc

#endif // EC_JACOBIAN_GROUP_H
