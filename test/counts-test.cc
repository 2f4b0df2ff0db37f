// SPDX-License-Identifier: GPL-2.0-only

#include "checks.h"

namespace ns3::ecc
{

namespace
{

OperationCounts
Count(const std::string& name,
      Coordinates coordinates,
      const std::function<void(Group&, Point&, Point&)>& operation)
{
    const Curve curve = Curve::Find(name);
    const auto setUp = curve.MakeGroup(coordinates);
    Point p = curve.GetGenerator();
    setUp->Double(p);
    Point q = p;
    setUp->Double(q);
    const auto group = curve.MakeGroup(coordinates);
    operation(*group, p, q);
    return group->GetCounts();
}

std::string
Cost(const OperationCounts& c)
{
    return std::to_string(c.fieldInvs) + "I+" + std::to_string(c.fieldMuls) + "M+" +
           std::to_string(c.fieldSqrs) + "S";
}

/// The textbook costs (Hankerson, Menezes and Vanstone; Longa and Miri).
void
Formulas(Checks& check)
{
    const auto twice = [](Group& g, Point& p, Point&) { g.Double(p); };
    const auto add = [](Group& g, Point& p, Point& q) { g.Add(p, q); };
    const auto mixed = [](Group& g, Point& p, Point&) { g.Add(p, g.GetCurve().GetGenerator()); };
    const auto fused = [](Group& g, Point& p, Point&) {
        g.DoubleAdd(p, g.GetCurve().GetGenerator());
    };
    const auto normalize = [](Group& g, Point& p, Point& q) {
        std::vector<Point> both{p, q};
        g.Normalize(both);
    };
    constexpr auto jacobian = Coordinates::JACOBIAN;
    check.Equal(Cost(Count("secp256k1", jacobian, twice)), "0I+3M+4S", "doubling, a = 0");
    check.Equal(Cost(Count("secp256r1", jacobian, twice)), "0I+4M+4S", "doubling, a = -3");
    check.Equal(Cost(Count("brainpoolP256r1", jacobian, twice)), "0I+4M+6S", "doubling");
    check.Equal(Cost(Count("secp384r1", jacobian, add)), "0I+12M+4S", "addition");
    check.Equal(Cost(Count("secp384r1", jacobian, mixed)), "0I+8M+3S", "mixed addition");
    check.Equal(Cost(Count("secp384r1", jacobian, fused)), "0I+13M+5S", "2P + Q");
    check.Equal(Cost(Count("secp384r1", jacobian, normalize)), "1I+9M+2S", "two points");
    check.Equal(Cost(Count("secp521r1", Coordinates::AFFINE, add)), "1I+2M+1S", "affine addition");
    check.Equal(Cost(Count("secp521r1", Coordinates::AFFINE, twice)),
                "1I+2M+2S",
                "affine doubling");
}

/// What theory expects of an algorithm at 256 bits, with Q = 1000.
struct Theory
{
    std::string algorithm;
    size_t tablePoints;
    uint64_t tableDoubles;
    uint64_t tableAdds;
    double doubles; ///< The mean for one scalar
    double adds;    ///< The mean for one scalar
};

void
Algorithms(Checks& check)
{
    // The first non-zero digit is free, and so are the doublings above it. A random scalar has 255
    // bits on average.
    const std::vector<Theory> theories{
        {"double-and-add", 0, 0, 0, 254, 256 / 2.0 - 1},
        {"naf", 0, 0, 0, 254.7, 256 / 3.0 + 4 / 9.0 - 1},
        {"2k-ary", 16, 1, 15, 252.8, 51 * 31 / 32.0 + 0.5 - 1},
        {"sliding-window", 16, 1, 15, 250.9, 256 / 6.0 + 1 / 3.0 - 1},
        {"montgomery-ladder", 0, 0, 0, 255, 254},
        {"wnaf", 8, 1, 7, 256 - 5 / 2.0, 256 / 6.0 + 0.5 - 1},
        {"fixed-window", 15, 1, 13, 251.7, 64 * 15 / 16.0 - 1},
        // 65 blocks in rows of b = 17. A row takes 1 + 3 operations for the odd multiples and 12
        // doublings to shift them, and lies 68 - 3 doublings above the last.
        {"fixed-base-comb", 64, 4 * 13 + 3 * 65, 4 * 3, 16 * 4, 256 / 5.0 + 0.5 - 1},
        // d = 33 and B = 217. A row takes one doubling and B - 2 additions; the last, one fewer.
        {"m-ary", 33 * 216, 33, 33 * 215 - 1, 0, 33 * 216 / 217.0 - 1},
        {"m-ary-binary", 256, 255, 0, 0, 256 / 2.0 - 1},
    };
    const Curve curve = Curve::Find("secp256k1");
    constexpr unsigned samples = 1000;
    for (const Theory& theory : theories)
    {
        const auto preparing = curve.MakeGroup();
        const auto multiplying = curve.MakeGroup();
        const auto multiplier = MakeMultiplier(theory.algorithm, curve);
        multiplier->Prepare(*preparing, curve.GetGenerator(), samples);
        const RandomBytes random = SeededBytes();
        for (unsigned i = 0; i < samples; ++i)
        {
            multiplier->Multiply(*multiplying, RandomScalar(curve, random));
        }
        const OperationCounts& counts = multiplying->GetCounts();
        const std::string& name = theory.algorithm;
        check.Equal(multiplier->GetTablePoints(), theory.tablePoints, "table of " + name);
        check.Equal(preparing->GetCounts().pointDoubles,
                    theory.tableDoubles,
                    "table doublings of " + name);
        check.Equal(preparing->GetCounts().pointAdds,
                    theory.tableAdds,
                    "table additions of " + name);
        check.Near(1.0 * counts.pointDoubles / samples,
                   theory.doubles,
                   0.5,
                   "doublings of " + name);
        check.Near(1.0 * counts.pointAdds / samples, theory.adds, 0.6, "additions of " + name);
    }
}

/// In affine coordinates, all that is not a point operation is the check: 1M + 2S for each entry.
void
MaryChecksEveryEntry(Checks& check)
{
    const Curve curve = Curve::Find("secp256k1");
    const auto group = curve.MakeGroup(Coordinates::AFFINE);
    const auto multiplier = MakeMultiplier("m-ary", curve);
    multiplier->Prepare(*group, curve.GetGenerator(), 10);
    const OperationCounts& c = group->GetCounts();
    check.Equal(c.fieldMuls - 2 * (c.pointAdds + c.pointDoubles), 83 * 8, "d = 83, B = 9");
    std::string message;
    try
    {
        multiplier->Prepare(*group, group->FromAffine({1, 1}));
    }
    catch (const std::runtime_error& error)
    {
        message = error.what();
    }
    check.Equal(message, "an entry of the M-ary table is off the curve", "a faulty base");
}

CheckSuite g_suite("counts",
                   {{"each formula", Formulas},
                    {"each algorithm", Algorithms},
                    {"m-ary checks every entry", MaryChecksEveryEntry}});

} // namespace

} // namespace ns3::ecc
