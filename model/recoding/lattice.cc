// SPDX-License-Identifier: GPL-2.0-only

#include "lattice.h"

#include <utility>

namespace ns3::ecc
{

namespace
{

Integer
SquaredLength(const IntegerPair& v)
{
    return v[0] * v[0] + v[1] * v[1];
}

/// @return the integer nearest to a/n, for n > 0
Integer
RoundedQuotient(const Integer& a, const Integer& n)
{
    Integer quotient = a + (n >> 1);
    mpz_fdiv_q(quotient.get_mpz_t(), quotient.get_mpz_t(), n.get_mpz_t());
    return quotient;
}

} // namespace

Lattice::Lattice(const Integer& n, const Integer& lambda)
    : m_n(n)
{
    // Each remainder r, with its cofactor t, gives a vector (r, -t) of the lattice.
    const auto next = [](const IntegerPair& before, const IntegerPair& last) {
        const Integer q = before[0] / last[0];
        return IntegerPair{before[0] - q * last[0], before[1] - q * last[1]};
    };
    IntegerPair before{n, 0};
    IntegerPair first{lambda, -1};
    while (first[0] * first[0] >= n)
    {
        before = std::exchange(first, next(before, first));
    }
    const IntegerPair after = first[0] != 0 ? next(before, first) : before;
    m_basis = {first, SquaredLength(before) <= SquaredLength(after) ? before : after};
    // Antony's Algorithm 7 assumes this sign.
    if (m_basis[0][0] * m_basis[1][1] < m_basis[1][0] * m_basis[0][1])
    {
        std::swap(m_basis[0], m_basis[1]);
    }
}

IntegerPair
Lattice::Split(const Integer& k) const
{
    // Subtract from (k, 0) a nearby vector of the lattice.
    const auto& [v1, v2] = m_basis;
    const Integer c1 = RoundedQuotient(v2[1] * k, m_n);
    const Integer c2 = RoundedQuotient(-v1[1] * k, m_n);
    return {k - c1 * v1[0] - c2 * v2[0], -c1 * v1[1] - c2 * v2[1]};
}

const std::array<IntegerPair, 2>&
Lattice::GetBasis() const
{
    return m_basis;
}

SubDecomposition::SubDecomposition(const Integer& n, const Integer& lambda)
    : m_n(n),
      m_lambda(lambda),
      m_eigenvalues{(1 + 2 * lambda) % n, (2 + lambda) % n},
      m_outer(n, lambda),
      m_first(n, m_eigenvalues[0]),
      m_second(n, m_eigenvalues[1])
{
}

const IntegerPair&
SubDecomposition::GetEigenvalues() const
{
    return m_eigenvalues;
}

std::array<Integer, 4>
SubDecomposition::Split(const Integer& k) const
{
    const auto [k1, k2] = m_outer.Split(k);
    const auto [k11, k12] = m_first.Split(k1);
    const auto [k21, k22] = m_second.Split(Mod(k2 * m_lambda, m_n));
    return {k11, k12, k21, k22};
}

} // namespace ns3::ecc
