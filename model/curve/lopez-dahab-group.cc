// SPDX-License-Identifier: GPL-2.0-only

#include "lopez-dahab-group.h"

namespace ns3::ecc
{

LopezDahabGroup::LopezDahabGroup(const Curve& curve)
    : BinaryGroup(curve)
{
}

void
LopezDahabGroup::Add(Point& r, PointView q)
{
    if (q.form == PointForm::INFINITE)
    {
        return;
    }
    const Projective p1{LoadXy(r), LoadZ(r)};
    const Projective p2{LoadAffine(q), LoadZ(q)};
    if (r.IsInfinity())
    {
        StoreProjective(r, p2, q.form);
    }
    else if (q.form == PointForm::AFFINE)
    {
        AddMixed(r, p1, p2.xy);
    }
    else if (r.form == PointForm::AFFINE)
    {
        AddMixed(r, p2, p1.xy);
    }
    else
    {
        AddProjective(r, p1, p2);
    }
}

void
LopezDahabGroup::Double(Point& r)
{
    if (r.IsInfinity())
    {
        return;
    }
    ++m_counts.pointDoubles;
    const auto [x, y] = LoadXy(r);
    const Element xx = m_f.Sqr(x);
    const Element zz = m_f.Sqr(LoadZ(r));
    const Element zzzz = m_f.Sqr(zz);
    const Element z3 = m_f.Mul(xx, zz);
    const Element x3 = m_f.Add(m_f.Sqr(xx), zzzz);
    const Element y3 =
        m_f.Add(m_f.Mul(zzzz, z3), m_f.Mul(x3, AddIfA(m_f.Add(m_f.Sqr(y), zzzz), z3)));
    StoreProjective(r,
                    {{x3, y3}, z3},
                    m_f.IsZero(z3) ? PointForm::INFINITE : PointForm::PROJECTIVE);
}

void
LopezDahabGroup::AddMixed(Point& r, const Projective& p1, const Affine& p2)
{
    const Element rise = m_f.Add(m_f.Mul(p2.y, m_f.Sqr(p1.z)), p1.xy.y);
    const Element run = m_f.Add(m_f.Mul(p2.x, p1.z), p1.xy.x);
    if (m_f.IsZero(run))
    {
        AddVertical(r, m_f.IsZero(rise));
        return;
    }
    ++m_counts.pointAdds;
    const Element c = m_f.Mul(run, p1.z);
    const Element z3 = m_f.Sqr(c);
    const Element x3 = m_f.Add(m_f.Sqr(rise), m_f.Mul(c, AddIfA(m_f.Add(rise, m_f.Sqr(run)), c)));
    const Element line = m_f.Mul(m_f.Add(m_f.Mul(p2.x, z3), x3), m_f.Add(m_f.Mul(rise, c), z3));
    StoreProjective(r, {{x3, m_f.Add(line, m_f.Mul(m_f.Add(p2.y, p2.x), m_f.Sqr(z3)))}, z3});
}

void
LopezDahabGroup::AddProjective(Point& r, const Projective& p1, const Projective& p2)
{
    const Element x1 = m_f.Mul(p1.xy.x, p2.z);
    const Element x2 = m_f.Mul(p2.xy.x, p1.z);
    const Element y1 = m_f.Mul(p1.xy.y, m_f.Sqr(p2.z));
    const Element y2 = m_f.Mul(p2.xy.y, m_f.Sqr(p1.z));
    if (x1 == x2)
    {
        AddVertical(r, y1 == y2);
        return;
    }
    ++m_counts.pointAdds;
    const Element xx1 = m_f.Sqr(x1);
    const Element xx2 = m_f.Sqr(x2);
    const Element f = m_f.Add(xx1, xx2);
    const Element j = m_f.Mul(m_f.Add(y1, y2), m_f.Add(x1, x2));
    const Element z3 = m_f.Mul(f, m_f.Mul(p1.z, p2.z));
    const Element x3 = m_f.Add(m_f.Mul(x1, m_f.Add(y2, xx2)), m_f.Mul(x2, m_f.Add(xx1, y1)));
    const Element y3 =
        m_f.Add(m_f.Mul(m_f.Add(m_f.Mul(x1, j), m_f.Mul(f, y1)), f), m_f.Mul(m_f.Add(j, z3), x3));
    StoreProjective(r, {{x3, y3}, z3});
}

void
LopezDahabGroup::AddVertical(Point& r, bool equal)
{
    if (equal)
    {
        Double(r);
        return;
    }
    ++m_counts.pointAdds;
    r.form = PointForm::INFINITE;
}

} // namespace ns3::ecc
