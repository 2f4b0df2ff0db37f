// SPDX-License-Identifier: GPL-2.0-only

#include "checks.h"

#include <map>

namespace ns3::ecc
{

namespace
{

using Visitor = std::function<
    void(const std::string& algorithm, const MultiplierSettings&, const std::string& label)>;

/// Visits every algorithm in every coordinate system, with each of its widths or only its own.
void
ForEachMethod(const Curve& curve, bool allWidths, const Visitor& visit)
{
    for (const auto& name : ListAlgorithms())
    {
        const WindowRange range = FindAlgorithm(name).windows;
        for (size_t c = 0; c < ListCoordinates().size(); ++c)
        {
            for (unsigned w = allWidths ? range.least : range.usual;
                 w <= (allWidths ? range.most : range.usual);
                 ++w)
            {
                visit(name,
                      {AllCoordinates()[c], w},
                      name + " on " + curve.GetName() + ", " + ListCoordinates()[c] + ", window " +
                          std::to_string(w));
            }
        }
    }
}

void
CheckVectors(Checks& check, const std::string& name)
{
    const Curve curve = Curve::Find(name);
    std::map<std::string, std::vector<std::pair<Scalar, std::string>>> byBase;
    for (const auto& row : ReadVectors("scalar-mult.txt", "mul"))
    {
        if (row[0] == name)
        {
            byBase[row[2]].emplace_back(Scalar::Parse(row[1]), row[3]);
        }
    }
    ForEachMethod(curve, true, [&](const auto& algorithm, const auto& settings, const auto& label) {
        const auto group = curve.MakeGroup(settings.coordinates);
        const auto multiplier = MakeMultiplier(algorithm, curve, settings);
        for (const auto& [base, cases] : byBase)
        {
            multiplier->Prepare(*group, ParsePoint(curve, base), cases.size());
            for (const auto& [k, product] : cases)
            {
                check.Equal(FormatPoint(curve, multiplier->Multiply(*group, k)), product, label);
            }
        }
    });
}

void
CheckAgainstOpenSsl(Checks& check, const std::string& name)
{
    const Curve curve = Curve::Find(name);
    ForEachMethod(curve,
                  name == "secp256k1",
                  [&](const auto& algorithm, const auto& settings, const auto& label) {
                      const auto failure = CheckMultiplier(algorithm, curve, settings);
                      check.Equal(failure ? failure->k.ToString() : "none",
                                  "none",
                                  "failing scalar of " + label);
                  });
}

/// Faye's table of the 28 multiples of G gives every product: k(jG) = (kj mod 28)G.
void
EveryPointAndScalar(Checks& check)
{
    const Curve curve = Curve::Find("toy23");
    std::map<unsigned, std::string> multiples;
    for (const auto& row : ReadVectors("worked-examples.txt", "toy23"))
    {
        multiples[std::stoul(row[0]) % 28] = row[1];
    }
    ForEachMethod(curve, true, [&](const auto& algorithm, const auto& settings, const auto& label) {
        const auto group = curve.MakeGroup(settings.coordinates);
        const auto multiplier = MakeMultiplier(algorithm, curve, settings);
        for (const auto& [j, base] : multiples)
        {
            for (const uint64_t expected : {1, 1000})
            {
                multiplier->Prepare(*group, ParsePoint(curve, base), expected);
                for (unsigned k = 0; k < 30; ++k)
                {
                    check.Equal(FormatPoint(curve, multiplier->Multiply(*group, k)),
                                multiples.at(k * j % 28),
                                label);
                }
            }
        }
    });
}

void
Registry(Checks& check)
{
    const Curve curve = Curve::Find("secp256k1");
    check.Equal(FindAlgorithm("M-Ary").name, "m-ary", "any letter case");
    check.Refuses([&] { MakeMultiplier("mary", curve); }, "expected one of double-and-add");
    check.Refuses([&] { MakeMultiplier("wnaf", curve, {Coordinates::AFFINE, 1}); }, "from 2 to 10");
    check.Refuses([&] { MakeMultiplier("naf", curve, {Coordinates::AFFINE, 4}); }, "no window");
    check.Refuses([] { RegisterAlgorithm(FindAlgorithm("naf")); }, "registered already");
    check.Refuses(
        [] {
            RegisterAlgorithm({"=1+1", FindAlgorithm("naf").make});
        },
        "lower-case letters");
}

std::vector<std::pair<std::string, Checks::Body>>
ForCurves(void (*body)(Checks&, const std::string&), const std::vector<std::string>& curves)
{
    std::vector<std::pair<std::string, Checks::Body>> cases;
    cases.reserve(curves.size());
    for (const auto& curve : curves)
    {
        cases.emplace_back(curve, [=](Checks& check) { body(check, curve); });
    }
    return cases;
}

CheckSuite g_suite("multiplier",
                   {{"every point and scalar of a tiny curve", EveryPointAndScalar},
                    {"the registry", Registry}});
CheckSuite g_tunedVectors("vectors-tuned", ForCurves(CheckVectors, TunedCurves()));
CheckSuite g_otherVectors("vectors-other",
                          ForCurves(CheckVectors, {"secp192k1", "secp192r1", "secp224r1", "sm2"}));
CheckSuite g_openSsl("openssl", ForCurves(CheckAgainstOpenSsl, TunedCurves()));

} // namespace

} // namespace ns3::ecc
