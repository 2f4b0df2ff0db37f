// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/curve/composite-formulas.h"
#include "../../model/field/number-theory.h"
#include "../../model/field/safegcd.h"
#include "bench-suites.h"

namespace ns3::ecc
{

namespace
{

/// An operation on r, with q as a second operand if it takes one.
using Operation = std::function<void(Group& group, Point& r, const Point& q)>;

struct Formula
{
    std::string operation; ///< What it computes
    std::string name;      ///< The formula's name or author
    Coordinates coordinates;
    Operation run;
};

CompositeFormulas&
Composite(Group& group)
{
    return dynamic_cast<CompositeFormulas&>(group);
}

std::vector<Formula>
ListFormulas(const Curve& curve)
{
    using Q = const Point&;
    std::vector<Formula> all;
    const bool binary = curve.GetParameters().binary;
    // Adds an operation in each coordinate system. `composite` names its formula in
    // affine-composite coordinates, if it has one.
    const auto add = [&](const std::string& operation,
                         const Operation& run,
                         const std::string& composite = "",
                         const Operation& special = {}) {
        all.push_back({operation, "projective", Coordinates::JACOBIAN, run});
        all.push_back({operation, "classical", Coordinates::AFFINE, run});
        if (!binary && !composite.empty())
        {
            all.push_back(
                {operation, composite, Coordinates::AFFINE_COMPOSITE, special ? special : run});
        }
    };
    add("P+Q", [](Group& g, Point& r, Q q) { g.Add(r, q); });
    for (unsigned d = 1; d <= 10; ++d)
    {
        const Operation doublings = [d](Group& g, Point& r, Q) { g.DoubleTimes(r, d); };
        add(std::to_string(1 << d) + "P", doublings, "sakai", [d](Group& g, Point& r, Q) {
            Composite(g).DoubleBySakai(r, d);
        });
        if (d == 2 && !binary)
        {
            all.push_back({"4P", "sakai-4p", Coordinates::AFFINE_COMPOSITE, doublings});
        }
    }
    add(
        "3P",
        [](Group& g, Point& r, Q) { g.Triple(r); },
        "ciet");
    add(
        "3P+Q",
        [](Group& g, Point& r, Q q) { g.TripleAdd(r, q); },
        "ciet");
    add(
        "2P+Q",
        [](Group& g, Point& r, Q q) { g.DoubleAdd(r, q); },
        "ciet");
    if (!binary)
    {
        all.push_back(
            {"2P+Q", "eisentraeger", Coordinates::AFFINE_COMPOSITE, [](Group& g, Point& r, Q q) {
                 Composite(g).DoubleAddByEisentraeger(r, q);
             }});
    }
    for (size_t k = 2; k <= 16; ++k)
    {
        add(
            "odd multiples to " + std::to_string(2 * k - 1) + "P",
            [k](Group& g, Point& r, Q) { g.OddMultiples(r, k); },
            "dahmen",
            [k](Group& g, Point& r, Q) { Composite(g).OddMultiplesByDahmen(r, k); });
    }
    std::vector<std::pair<std::string, Endomorphism>> maps;
    if (curve.GetCubeRootOfUnity())
    {
        maps = {{"phi", Endomorphism::PHI},
                {"Phi1", Endomorphism::PHI_1},
                {"Phi2", Endomorphism::PHI_2}};
    }
    if (binary)
    {
        maps = {{"tau", Endomorphism::TAU}, {"mu taubar", Endomorphism::MU_TAU_BAR}};
    }
    for (const auto& [name, map] : maps)
    {
        add(name, [map = map](Group& g, Point& r, Q) { g.Apply(map, r); });
    }
    return all;
}

} // namespace

void
BenchFormulas(Bench& bench)
{
    for (const Curve& curve : bench.curves)
    {
        const std::vector<Point> affine = bench.MakePoints(curve);
        const std::vector<Point> second = bench.MakePoints(curve);
        // A Jacobian formula usually meets a first operand whose Z is not 1.
        std::vector<Point> projective = affine;
        const auto jacobian = curve.MakeGroup();
        for (Point& point : projective)
        {
            jacobian->Double(point);
        }
        for (const Formula& formula : ListFormulas(curve))
        {
            const auto& first = formula.coordinates == Coordinates::JACOBIAN ? projective : affine;
            const auto run = [&](size_t count) {
                const auto group = curve.MakeGroup(formula.coordinates);
                for (size_t i = 0; i < count; ++i)
                {
                    Point r = first[i];
                    formula.run(*group, r, second[i]);
                }
                return group->GetCounts();
            };
            CsvRow row;
            row.AddText("curve", curve.GetName());
            row.AddText("operation", formula.operation);
            row.AddText("formula", formula.name);
            row.AddWhole("count", bench.count);
            row.AddReal("us_per_operation", bench.TimeEach([&] { run(bench.count); }));
            row.AddCounts(run(1));
            bench.AddDeviceCost(row, curve, run(1), 1);
            bench.Print(row);
        }
    }
}

void
BenchInversions(Bench& bench)
{
    for (const Curve& curve : bench.curves)
    {
        if (curve.GetParameters().binary)
        {
            throw bench.options.Error("curve",
                                      "the inversions cannot run on " + curve.GetName() +
                                          "; expected prime curves",
                                      OptionError::CONFLICT);
        }
    }
    for (const Curve& curve : bench.curves)
    {
        const Scalar& p = curve.GetParameters().modulus;
        std::vector<Scalar> values(bench.count);
        for (Scalar& value : values)
        {
            value = ToScalar(ToInteger(RandomScalar(curve, bench.random)) % (ToInteger(p) - 1) + 1);
        }
        for (const auto& [name, invert] :
             {std::pair("gmp", &InvertByGmp), {"safegcd", &InvertBySafegcd}})
        {
            CsvRow row;
            row.AddText("curve", curve.GetName());
            row.AddText("method", name);
            row.AddWhole("count", bench.count);
            row.AddReal("us_per_inversion", bench.TimeEach([&, invert = invert] {
                Scalar inverse;
                for (const Scalar& value : values)
                {
                    invert(inverse.limbs.data(),
                           value.limbs.data(),
                           p.limbs.data(),
                           (curve.GetBits() + 63) / 64);
                }
            }));
            bench.Print(row);
        }
    }
}

} // namespace ns3::ecc
