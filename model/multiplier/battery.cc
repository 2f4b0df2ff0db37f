// SPDX-License-Identifier: GPL-2.0-only

#include "../field/integer.h"

#include "ns3/ec-multiplier.h"

#include <map>
#include <set>

namespace ns3::ecc
{

namespace
{

/// Scalars below n that reach the special cases of recodings and additions, smallest first.
std::vector<Scalar>
TestScalars(const Curve& curve)
{
    const Integer n = ToInteger(curve.GetOrder());
    const unsigned bits = curve.GetOrder().GetBitLength();
    const Integer ones = (Integer(1) << bits) - 1;
    std::set<Integer> values{255, 256, n - 2, n - 1, n / 2, n / 2 + 1, ones / 3, ones / 3 * 2};
    for (unsigned k = 0; k <= 33; ++k)
    {
        values.insert(k);
    }
    for (const unsigned j : {64U, 128U, bits - 1})
    {
        values.insert(Integer(1) << j);
        values.insert((Integer(1) << j) - 1);
    }
    if (const auto& root = curve.GetCubeRootOfUnity())
    {
        values.insert(
            {ToInteger(root->lambda), ToInteger(root->lambda) + 1, n - ToInteger(root->lambda)});
    }
    gmp_randclass random(gmp_randinit_mt);
    for (unsigned i = 0; i < 4; ++i)
    {
        values.insert(random.get_z_range(n));
    }
    std::vector<Scalar> scalars;
    for (const Integer& value : values)
    {
        if (value < n)
        {
            scalars.push_back(ToScalar(value));
        }
    }
    return scalars;
}

/// @return kP by OpenSSL. Its answers are kept, since every algorithm asks for the same ones.
Point
OracleProduct(const Curve& curve, const Point& p, const Scalar& k)
{
    thread_local std::optional<Curve> lastCurve;
    thread_local std::map<std::pair<std::string, Scalar>, Point> answers;
    if (lastCurve != curve)
    {
        lastCurve = curve;
        answers.clear();
    }
    const auto [answer, isNew] = answers.try_emplace({FormatPoint(curve, p), k});
    if (isNew)
    {
        const auto group = curve.MakeGroup();
        const auto oracle = MakeMultiplier("openssl", curve);
        oracle->Prepare(*group, p);
        answer->second = oracle->Multiply(*group, k);
    }
    return answer->second;
}

/// @return kG by OpenSSL, for a k of either sign
Point
OracleMultiple(const Curve& curve, const Integer& k)
{
    return OracleProduct(curve,
                         curve.GetGenerator(),
                         ToScalar(Mod(k, ToInteger(curve.GetOrder()))));
}

/// With P = iG and Q = jG, kP + lQ = (ki + lj)G. The pairs (i, j) break careless tables.
std::optional<MultiplierFailure>
CheckDouble(const std::string& name, const Curve& curve, const MultiplierSettings& settings)
{
    const auto group = curve.MakeGroup(settings.coordinates);
    const auto method = MakeDoubleMultiplier(name, curve, settings);
    const std::vector<Scalar> scalars = TestScalars(curve);
    size_t shift = 0;
    for (const auto& [i, j] :
         {std::pair(1, 0x5eed), {1, 1}, {1, -1}, {1, 3}, {1, -3}, {3, 1}, {-3, 1}, {0, 1}, {1, 0}})
    {
        const Point p = OracleMultiple(curve, i);
        const Point q = OracleMultiple(curve, j);
        method->Prepare(*group, p, q);
        for (size_t s = 0; s < scalars.size(); ++s)
        {
            const Scalar& k = scalars[s];
            const Scalar& l = scalars[(s + shift) % scalars.size()];
            const std::string expected =
                FormatPoint(curve, OracleMultiple(curve, ToInteger(k) * i + ToInteger(l) * j));
            if (const std::string actual = FormatPoint(curve, method->Multiply(*group, k, l));
                actual != expected)
            {
                return MultiplierFailure{k,
                                         FormatPoint(curve, p),
                                         expected,
                                         actual,
                                         l,
                                         FormatPoint(curve, q)};
            }
        }
        shift += 3;
    }
    return std::nullopt;
}

/// Sums of none to many products. The bases repeat, cancel and include O, and so share buckets.
std::optional<MultiplierFailure>
CheckMulti(const std::string& name, const Curve& curve, const MultiplierSettings& settings)
{
    const auto group = curve.MakeGroup(settings.coordinates);
    const auto method = MakeMultiMultiplier(name, curve, settings);
    const std::vector<Scalar> scalars = TestScalars(curve);
    const std::array logarithms{0x5eed, 1, -1, 1, 0, 3, -3};
    for (const size_t terms : {size_t{0}, size_t{1}, size_t{3}, size_t{8}, scalars.size()})
    {
        std::vector<Point> bases;
        std::vector<Scalar> factors;
        Integer total;
        for (size_t i = 0; i < terms; ++i)
        {
            const int logarithm = logarithms[i % logarithms.size()];
            bases.push_back(OracleMultiple(curve, logarithm));
            factors.push_back(scalars[scalars.size() - 1 - i % scalars.size()]);
            total += ToInteger(factors.back()) * logarithm;
        }
        method->Prepare(*group, bases);
        const std::string expected = FormatPoint(curve, OracleMultiple(curve, total));
        if (const std::string actual = FormatPoint(curve, method->Multiply(*group, factors));
            actual != expected)
        {
            MultiplierFailure failure{terms > 0 ? factors[0] : 0,
                                      FormatPoint(curve, terms > 0 ? bases[0] : Point()),
                                      expected,
                                      actual};
            failure.terms = terms;
            return failure;
        }
    }
    return std::nullopt;
}

std::optional<MultiplierFailure>
CheckSingle(const std::string& name, const Curve& curve, const MultiplierSettings& settings)
{
    const auto group = curve.MakeGroup(settings.coordinates);
    const auto multiplier = MakeMultiplier(name, curve, settings);
    const std::vector<Scalar> scalars = TestScalars(curve);
    for (const Point& base :
         {curve.GetGenerator(), OracleProduct(curve, curve.GetGenerator(), 0x5eed), Point()})
    {
        multiplier->Prepare(*group, base, scalars.size());
        const std::vector<Point> batch = multiplier->MultiplyAll(*group, scalars);
        for (size_t i = 0; i < scalars.size(); ++i)
        {
            const std::string expected = FormatPoint(curve, OracleProduct(curve, base, scalars[i]));
            for (const Point& product : {multiplier->Multiply(*group, scalars[i]), batch.at(i)})
            {
                if (const std::string actual = FormatPoint(curve, product); actual != expected)
                {
                    return MultiplierFailure{scalars[i],
                                             FormatPoint(curve, base),
                                             expected,
                                             actual};
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<MultiplierFailure>
CheckMultiplier(const std::string& name, const Curve& curve, const MultiplierSettings& settings)
{
    const Algorithm& algorithm = FindAlgorithm(name);
    const auto failure = (algorithm.isDouble ? CheckDouble : CheckSingle)(name, curve, settings);
    return !failure && algorithm.isMulti ? CheckMulti(name, curve, settings) : failure;
}

} // namespace ns3::ecc
