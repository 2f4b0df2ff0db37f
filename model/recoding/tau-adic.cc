// SPDX-License-Identifier: GPL-2.0-only

#include "tau-adic.h"

#include <optional>

namespace ns3::ecc
{

TauRing::TauRing(bool a)
    : m_mu(a ? 1 : -1)
{
}

int
TauRing::GetMu() const
{
    return m_mu;
}

IntegerPair
TauRing::Multiply(const IntegerPair& x, const IntegerPair& y) const
{
    const Integer top = x[1] * y[1];
    return {x[0] * y[0] - 2 * top, x[0] * y[1] + x[1] * y[0] + m_mu * top};
}

Integer
TauRing::Norm(const IntegerPair& x) const
{
    return x[0] * x[0] + m_mu * x[0] * x[1] + 2 * x[1] * x[1];
}

IntegerPair
TauRing::Reduce(const IntegerPair& x, const IntegerPair& modulus) const
{
    // x / modulus = x * conjugate / norm. One of the four roundings leaves the least remainder.
    IntegerPair floor = Multiply(x, {modulus[0] + m_mu * modulus[1], -modulus[1]});
    const Integer norm = Norm(modulus);
    for (Integer& part : floor)
    {
        mpz_fdiv_q(part.get_mpz_t(), part.get_mpz_t(), norm.get_mpz_t());
    }
    std::optional<IntegerPair> best;
    for (int rounding = 0; rounding < 4; ++rounding)
    {
        const IntegerPair multiple =
            Multiply({floor[0] + rounding % 2, floor[1] + rounding / 2}, modulus);
        const IntegerPair remainder{x[0] - multiple[0], x[1] - multiple[1]};
        if (!best || Norm(remainder) < Norm(*best))
        {
            best = remainder;
        }
    }
    return *best;
}

IntegerPair
TauRing::Delta(unsigned m) const
{
    IntegerPair sum{0, 0};
    for (unsigned i = 0; i < m; ++i)
    {
        sum = Multiply(sum, {0, 1});
        ++sum[0];
    }
    return sum;
}

uint32_t
TauRing::ImageOfTau(unsigned w) const
{
    int32_t t = 2;
    while ((t * t - m_mu * t + 2) % (1 << w) != 0)
    {
        t += 2;
    }
    return t;
}

std::vector<IntegerPair>
TauRing::SolinasDigits(unsigned w) const
{
    IntegerPair power{1, 0};
    for (unsigned i = 0; i < w; ++i)
    {
        power = Multiply(power, {0, 1});
    }
    std::vector<IntegerPair> alphas;
    for (int u = 1; u < 1 << (w - 1); u += 2)
    {
        alphas.push_back(Reduce({u, 0}, power));
    }
    return alphas;
}

int32_t
TauRing::Residue(const IntegerPair& x, uint32_t imageOfTau, unsigned w)
{
    const uint32_t size = 1U << w;
    const int32_t u =
        (mpz_fdiv_ui(x[0].get_mpz_t(), size) + mpz_fdiv_ui(x[1].get_mpz_t(), size) * imageOfTau) %
        size;
    return u < 1 << (w - 1) ? u : u - (1 << w);
}

Digits
TauRing::Recode(IntegerPair x, unsigned w, const std::vector<IntegerPair>& alphas) const
{
    const uint32_t t = ImageOfTau(w);
    auto& [r0, r1] = x;
    Digits digits;
    while (r0 != 0 || r1 != 0)
    {
        const int32_t u = mpz_odd_p(r0.get_mpz_t()) ? Residue(x, t, w) : 0;
        digits.push_back(u);
        for (size_t i = 0; u != 0 && i < 2; ++i)
        {
            x[i] -= (u > 0 ? 1 : -1) * alphas[std::abs(u) / 2][i];
        }
        // Divide by tau: (r0, r1) becomes (r1 + mu * r0/2, -r0/2).
        r0 /= -2;
        (m_mu > 0 ? mpz_sub : mpz_add)(r1.get_mpz_t(), r1.get_mpz_t(), r0.get_mpz_t());
        std::swap(r0, r1);
    }
    return digits;
}

} // namespace ns3::ecc
