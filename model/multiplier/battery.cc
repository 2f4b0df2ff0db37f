// SPDX-License-Identifier: GPL-2.0-only

#include "../field/integer.h"

#include "ns3/ec-multiplier.h"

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

} // namespace

std::optional<MultiplierFailure>
CheckMultiplier(const std::string& name, const Curve& curve, const MultiplierSettings& settings)
{
    const auto group = curve.MakeGroup(settings.coordinates);
    const auto multiplier = MakeMultiplier(name, curve, settings);
    const auto oracle = MakeMultiplier("openssl", curve);
    const std::vector<Scalar> scalars = TestScalars(curve);
    oracle->Prepare(*group, curve.GetGenerator());
    for (const Point& base : {curve.GetGenerator(), oracle->Multiply(*group, 0x5eed), Point()})
    {
        oracle->Prepare(*group, base);
        multiplier->Prepare(*group, base, scalars.size());
        const std::vector<Point> batch = multiplier->MultiplyAll(*group, scalars);
        for (size_t i = 0; i < scalars.size(); ++i)
        {
            const std::string expected = FormatPoint(curve, oracle->Multiply(*group, scalars[i]));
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

} // namespace ns3::ecc
