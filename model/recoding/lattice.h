// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LATTICE_H
#define EC_LATTICE_H

#include "../field/integer.h"

#include "ns3/ec-recoding.h"

namespace ns3::ecc
{

/// A pair of integers: a vector of a lattice, or the two parts of a scalar.
using IntegerPair = std::array<Integer, 2>;

/// @return the same value
inline SignedScalar
ToSignedScalar(const Integer& value)
{
    return {ToScalar(abs(value)), value < 0};
}

/// The pairs (a, b) with a + b * lambda = 0 mod n, which split a scalar in two short parts (GLV).
class Lattice
{
  public:
    /// Finds a short basis by Euclid's algorithm on n and lambda.
    Lattice(const Integer& n, const Integer& lambda);

    /// @return (k1, k2), each about sqrt(n) in size, with k1 + k2 * lambda = k mod n
    IntegerPair Split(const Integer& k) const;

    /// @return the basis
    const std::array<IntegerPair, 2>& GetBasis() const;

  private:
    std::array<IntegerPair, 2> m_basis; ///< Ordered so that its determinant is +n
    Integer m_n;                        ///< n
};

/// Antony's integer sub-decomposition, with the factor lambda that his Algorithm 8 loses.
class SubDecomposition
{
  public:
    /// For the eigenvalue of phi.
    SubDecomposition(const Integer& n, const Integer& lambda);

    /// @return the eigenvalues of Phi1 and Phi2: 1 + 2 lambda and 2 + lambda
    const IntegerPair& GetEigenvalues() const;

    /// @return k11, k12, k21 and k22, with k = k11 + k12 * lambda1 + k21 + k22 * lambda2 mod n
    std::array<Integer, 4> Split(const Integer& k) const;

  private:
    Integer m_n;               ///< n
    Integer m_lambda;          ///< Of phi
    IntegerPair m_eigenvalues; ///< Of Phi1 and Phi2
    Lattice m_outer;           ///< For lambda
    Lattice m_first;           ///< For lambda1
    Lattice m_second;          ///< For lambda2
};

} // namespace ns3::ecc

#endif // EC_LATTICE_H
