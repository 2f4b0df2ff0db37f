// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TAU_ADIC_H
#define EC_TAU_ADIC_H

#include "lattice.h"

namespace ns3::ecc
{

/**
 * The ring Z[tau] of a Koblitz curve, where tau^2 = mu * tau - 2. A pair (r0, r1) stands for
 * r0 + r1 * tau.
 */
class TauRing
{
  public:
    /// For the curve with this a, 0 or 1.
    explicit TauRing(bool a);

    /// @return 1 if a = 1, else -1
    int GetMu() const;

    /// @return x * y
    IntegerPair Multiply(const IntegerPair& x, const IntegerPair& y) const;

    /// @return x times its conjugate
    Integer Norm(const IntegerPair& x) const;

    /// @return the residue of x that has the least norm
    IntegerPair Reduce(const IntegerPair& x, const IntegerPair& modulus) const;

    /// @return (tau^m - 1)/(tau - 1), whose norm is n, and which maps G's subgroup to O
    IntegerPair Delta(unsigned m) const;

    /// @return the even root of t^2 - mu * t + 2 modulo 2^w, which stands for tau modulo tau^w
    uint32_t ImageOfTau(unsigned w) const;

    /// @return Solinas's digits: the least residues of 1, 3, ..., 2^(w-1) - 1 modulo tau^w
    std::vector<IntegerPair> SolinasDigits(unsigned w) const;

    /// @return the odd u, below 2^(w-1) in size, that equals x modulo tau^w; x's r0 must be odd
    static int32_t Residue(const IntegerPair& x, uint32_t imageOfTau, unsigned w);

    /**
     * @param alphas for each odd u < 2^(w-1) in turn, an element that equals u modulo tau^w
     * @return the width-w tau-NAF of x: a digit +-u stands for +-alpha_u, and the radix is tau
     */
    Digits Recode(IntegerPair x, unsigned w, const std::vector<IntegerPair>& alphas) const;

  private:
    int m_mu; ///< 1 or -1
};

} // namespace ns3::ecc

#endif // EC_TAU_ADIC_H
