// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-group.h"

#include "curve-theory.h"

namespace ns3::ecc
{

Group::Group(const Curve& curve)
    : m_curve(curve)
{
}

void
Group::DoubleTimes(Point& r, unsigned d)
{
    for (unsigned i = 0; i < d; ++i)
    {
        Double(r);
    }
}

void
Group::DoubleAdd(Point& r, PointView q)
{
    if (q.limbs == r.limbs.data())
    {
        const Point before = r;
        Group::DoubleAdd(r, {before.limbs.data(), q.form, q.negated});
        return;
    }
    Double(r);
    Add(r, q);
}

void
Group::Triple(Point& r)
{
    Group::DoubleAdd(r, r);
}

void
Group::TripleAdd(Point& r, PointView q)
{
    Point sum = r;
    Triple(sum);
    Add(sum, q);
    r = sum;
}

std::array<Point, 2>
Group::AddAndSubtract(const Point& p, const Point& q)
{
    std::array<Point, 2> results{p, p};
    Add(results[0], q);
    Subtract(results[1], q);
    return results;
}

std::vector<Point>
Group::Multiples(const Point& p, size_t count)
{
    std::vector<Point> multiples(count, p);
    for (size_t i = 1; i < count; ++i)
    {
        multiples[i] = multiples[i - 1];
        if (i == 1)
        {
            Double(multiples[i]);
        }
        else
        {
            Add(multiples[i], p);
        }
    }
    Normalize(multiples);
    return multiples;
}

std::vector<Point>
Group::OddMultiples(const Point& p, size_t count)
{
    std::vector<Point> multiples(count, p);
    Point twice = p;
    if (count > 1)
    {
        Double(twice);
    }
    for (size_t i = 1; i < count; ++i)
    {
        multiples[i] = multiples[i - 1];
        Add(multiples[i], twice);
    }
    Normalize(multiples);
    return multiples;
}

std::vector<Point>
Group::SumEntries(const PointTable& table, const std::vector<Pick>& picks, size_t terms)
{
    std::vector<Point> sums(picks.size() / terms);
    auto pick = picks.begin();
    for (Point& sum : sums)
    {
        for (size_t term = 0; term < terms; ++term, ++pick)
        {
            if (*pick != 0)
            {
                Add(sum, *pick > 0 ? table[*pick - 1] : -table[-*pick - 1]);
            }
        }
    }
    return sums;
}

bool
Group::IsInSubgroup(const Point& p)
{
    return m_curve.GetParameters().cofactor == 1 ||
           MultiplyPlainly(*this, m_curve.GetOrder(), p).IsInfinity();
}

} // namespace ns3::ecc
