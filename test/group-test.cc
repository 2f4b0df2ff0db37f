// SPDX-License-Identifier: GPL-2.0-only

#include "../model/field/integer.h"
#include "checks.h"

#include <map>

namespace ns3::ecc
{

namespace
{

/// The multiples of G, as OpenSSL computes them.
class KnownMultiples
{
  public:
    explicit KnownMultiples(const Curve& curve)
        : m_curve(curve)
    {
    }

    Point Affine(int k)
    {
        auto [known, fresh] = m_points.try_emplace(k);
        if (fresh)
        {
            const Integer n = ToInteger(m_curve.GetOrder());
            known->second = OracleProduct(m_curve, ToScalar(Mod(k, n)), m_curve.GetGenerator());
        }
        return known->second;
    }

    /// The same point in the group's own form, so with Z != 1 where there is a Z.
    Point Projective(Group& group, int k)
    {
        Point point = Affine(k - 5);
        group.Add(point, Affine(5));
        return point;
    }

    void Check(Checks& check, const Point& actual, int k, const std::string& what)
    {
        check.Equal(FormatPoint(m_curve, actual),
                    FormatPoint(m_curve, Affine(k)),
                    what + " on " + m_curve.GetName());
    }

  private:
    Curve m_curve;
    std::map<int, Point> m_points;
};

/// Every operation on iG and jG. Small i and j meet each special case: O, P = Q and P = -Q.
void
CheckLaw(Checks& check, const Curve& curve, Coordinates coordinates, int range)
{
    const auto group = curve.MakeGroup(coordinates);
    KnownMultiples known(curve);
    const auto forms = [&](int k) {
        return std::array{known.Affine(k), known.Projective(*group, k)};
    };
    for (int i = -range; i <= range; ++i)
    {
        for (const Point& p : forms(i))
        {
            const auto expect = [&](const std::string& name, int k, const auto& operation) {
                Point r = p;
                operation(r);
                known.Check(check, r, k, name + " of " + std::to_string(i) + "G");
            };
            expect("Negate", -i, [&](Point& r) { group->Negate(r); });
            expect("Double", 2 * i, [&](Point& r) { group->Double(r); });
            expect("Add to itself", 2 * i, [&](Point& r) { group->Add(r, r); });
            expect("DoubleAdd to itself", 3 * i, [&](Point& r) { group->DoubleAdd(r, r); });
            for (unsigned d = 0; d <= 4; ++d)
            {
                expect("DoubleTimes", i * (1 << d), [&](Point& r) { group->DoubleTimes(r, d); });
            }
            for (int j = -range; j <= range; ++j)
            {
                for (const Point& q : forms(j))
                {
                    expect("Add", i + j, [&](Point& r) { group->Add(r, q); });
                    expect("Subtract", i - j, [&](Point& r) { group->Subtract(r, q); });
                    expect("DoubleAdd", 2 * i + j, [&](Point& r) { group->DoubleAdd(r, q); });
                }
            }
            for (const size_t count : {1, 2, 3, 9})
            {
                const auto all = group->Multiples(p, count);
                const auto odd = group->OddMultiples(p, count);
                for (int m = 0; m < static_cast<int>(count); ++m)
                {
                    known.Check(check, all.at(m), (m + 1) * i, "Multiples");
                    known.Check(check, odd.at(m), (2 * m + 1) * i, "OddMultiples");
                    check.True(all[m].form != PointForm::PROJECTIVE &&
                                   odd[m].form != PointForm::PROJECTIVE,
                               "normalised");
                }
            }
        }
    }
}

/// Special cases in the middle of a batch that shares an inversion.
void
CheckBatches(Checks& check, const Curve& curve, Coordinates coordinates)
{
    const auto group = curve.MakeGroup(coordinates);
    KnownMultiples known(curve);
    const std::vector<int> mixture{3, 0, 7, -7, 0, 1, 1};
    std::vector<Point> points;
    points.reserve(mixture.size());
    for (const int k : mixture)
    {
        points.push_back(k == 1 ? known.Affine(k) : known.Projective(*group, k));
    }
    group->Normalize(points);
    for (size_t i = 0; i < points.size(); ++i)
    {
        known.Check(check, points[i], mixture[i], "Normalize");
    }

    // Entry i is (i + 1)G, but for the last, which is O. All sums of three picks run together.
    const PointTable table(curve.GetBits(),
                           {known.Affine(1), known.Affine(2), known.Affine(3), Point()});
    std::vector<Pick> picks;
    for (int n = 0; n < 9 * 9 * 9; ++n)
    {
        picks.insert(picks.end(), {n % 9 - 4, n / 9 % 9 - 4, n / 81 - 4});
    }
    const auto sums = group->SumEntries(table, picks, 3);
    for (size_t n = 0; n < picks.size() / 3; ++n)
    {
        known.Check(check,
                    sums.at(n),
                    picks[3 * n] % 4 + picks[3 * n + 1] % 4 + picks[3 * n + 2] % 4,
                    "SumEntries");
    }
}

void
GroupLaw(Checks& check)
{
    std::vector<std::string> names = Curve::List();
    names.emplace_back("brainpoolP256r1"); // a is neither 0 nor -3
    for (const auto& name : names)
    {
        for (const Coordinates coordinates : AllCoordinates())
        {
            CheckLaw(check, Curve::Find(name), coordinates, name == "toy23" ? 14 : 3);
            CheckBatches(check, Curve::Find(name), coordinates);
        }
    }
}

void
Parameters(Checks& check)
{
    for (const auto& row : ReadVectors("scalar-mult.txt", "curve"))
    {
        if (row[0].rfind("sect", 0) == 0)
        {
            continue;
        }
        const Curve curve = Curve::Find(row[0]);
        const CurveParameters& c = curve.GetParameters();
        check.Equal(curve.GetName(), row[0], "name");
        check.True(c.modulus == Scalar::Parse(row[1]) && c.a == Scalar::Parse(row[2]) &&
                       c.b == Scalar::Parse(row[3]),
                   "equation of " + row[0]);
        check.Equal(FormatPoint(curve, curve.GetGenerator()), row[4], "generator");
        check.True(c.order == Scalar::Parse(row[5]) && c.cofactor == Scalar::Parse(row[6]),
                   "order of " + row[0]);
    }
    for (const char* alias : {"P-256", "prime256v1", " SECP256R1 "})
    {
        check.Equal(Curve::Find(alias).GetName(), "secp256r1", alias);
    }
    check.Refuses([] { Curve::Find("secp256"); }, "expected one of");
}

/// On secp521r1 the top byte of a coordinate is zero half of the time.
void
EncodingsHaveOneLength(Checks& check)
{
    for (const auto& name : Curve::List())
    {
        const Curve curve = Curve::Find(name);
        const auto group = curve.MakeGroup();
        const size_t width = (curve.GetBits() + 7) / 8;
        for (const Point& point :
             group->Multiples(curve.GetGenerator(), name == "secp521r1" ? 1000 : 60))
        {
            for (const bool compressed : {false, true})
            {
                Bytes bytes;
                EncodePoint(*group, point, compressed, bytes);
                check.Equal(bytes.size(), compressed ? 1 + width : 1 + 2 * width, name);
                check.Equal(FormatPoint(curve, DecodePoint(*group, bytes.data(), bytes.size())),
                            FormatPoint(curve, point),
                            name);
            }
        }
    }
}

void
BadPoints(Checks& check)
{
    const Curve toy = Curve::Find("toy23");
    check.Equal(FormatPoint(toy, ParsePoint(toy, "0300")), "040001", "y = 1 is odd");
    check.Equal(FormatPoint(toy, ParsePoint(toy, "0200")), "040016", "y = 22 is even");
    check.Refuses([&] { ParsePoint(toy, "040002"); }, "not on the curve");
    check.Refuses([&] { ParsePoint(toy, "0202"); }, "not on the curve"); // 11 is no square mod 23
    check.Refuses([&] { ParsePoint(toy, "0304"); }, "not on the curve"); // (4, 0) has no odd y
    check.Refuses([&] { ParsePoint(toy, "041701"); }, "outside the field");
    for (const char* text : {"", "04", "050001", "04000100", "070001"})
    {
        check.Refuses([&] { ParsePoint(toy, text); }, "SEC 1");
    }

    // With a cofactor of 4, most points of the curve are outside the subgroup.
    const Curve curve = Curve::Find("secp112r2");
    const auto group = curve.MakeGroup();
    unsigned outside = 0;
    for (uint64_t x = 1; x < 40; ++x)
    {
        if (const auto point = group->Decompress(x, false))
        {
            Point last = OracleProduct(curve, ToScalar(ToInteger(curve.GetOrder()) - 1), *point);
            group->Add(last, *point);
            check.Equal(group->IsInSubgroup(*point), last.IsInfinity(), "subgroup");
            if (!last.IsInfinity())
            {
                ++outside;
                check.Refuses([&] { ParsePoint(curve, FormatPoint(curve, *point)); },
                              "outside the subgroup");
            }
        }
    }
    check.True(outside > 0, "some points are outside");
}

CheckSuite g_suite("group",
                   {{"the law, with every special case", GroupLaw},
                    {"curve parameters", Parameters},
                    {"encodings have one length", EncodingsHaveOneLength},
                    {"bad points are refused", BadPoints}});

} // namespace

} // namespace ns3::ecc
