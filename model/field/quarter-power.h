// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_QUARTER_POWER_H
#define EC_QUARTER_POWER_H

#include <algorithm>
#include <array>

namespace ns3::ecc
{

/// @return a^((p - 3)/4) by the prime's addition chain, where sqrTimes(x, n) is x^(2^n)
template <class Prime, class Element, class Mul, class SqrTimes>
Element
QuarterPower(const Element& a, Mul mul, SqrTimes sqrTimes)
{
    static_assert(Prime::P[0] % 4 == 3);
    constexpr auto& runs = Prime::RUNS;
    const auto longestUpTo = [&](int length) {
        return std::upper_bound(runs.begin(), runs.end(), length) - runs.begin() - 1;
    };
    std::array<Element, runs.size()> ones{a};
    for (size_t i = 1; i < runs.size(); ++i)
    {
        const int added = runs[i] - runs[i - 1];
        ones[i] = mul(sqrTimes(ones[i - 1], added), ones[longestUpTo(added)]);
    }
    // The exponent's bits are p's, less the lowest two. It starts with the longest run.
    const auto bitOfP = [](int bit) { return Prime::P[bit / 64] >> bit % 64 & 1; };
    const int bits = 64 * Prime::LIMBS - __builtin_clzll(Prime::P.back());
    Element power = ones.back();
    for (int top = bits - runs.back(); top > 2;)
    {
        int zeros = 0;
        int length = 0;
        while (!bitOfP(top - zeros - 1))
        {
            ++zeros;
        }
        while (top - zeros - length > 2 && bitOfP(top - zeros - length - 1))
        {
            ++length;
        }
        const size_t run = longestUpTo(length);
        power = mul(sqrTimes(power, zeros + runs[run]), ones[run]);
        top -= zeros + runs[run];
    }
    return power;
}

} // namespace ns3::ecc

#endif // EC_QUARTER_POWER_H
