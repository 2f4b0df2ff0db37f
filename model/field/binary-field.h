// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_BINARY_FIELD_H
#define EC_BINARY_FIELD_H

#include "limbs.h"

#include "ns3/ec-scalar.h"

namespace ns3::ecc
{

/**
 * GF(2^m) in a polynomial basis, for odd m up to 317 and a sparse reduction polynomial. Bit i is
 * the coefficient of t^i. Members that FixedField has too mean the same here.
 */
class BinaryField
{
  public:
    using Element = Limbs<5>; ///< A polynomial of degree below m

    /// Takes the reduction polynomial. Its second term must lie at least 64 bits below its first.
    explicit BinaryField(const Scalar& polynomial);

    size_t GetWidth() const;
    static Element FromScalar(const Scalar& value);
    static Scalar ToScalarValue(const Element& a);
    static Element Add(Element a, const Element& b);
    static Element Sub(const Element& a, const Element& b);
    Element Mul(const Element& a, const Element& b) const;
    Element Sqr(const Element& a) const;
    Element Invert(const Element& a) const;

    /// @return Tr(a) = a + a^2 + a^4 + ..., which is 0 or 1
    bool Trace(const Element& a) const;

    /// @return a z with z^2 + z = a + Tr(a): the half-trace
    Element SolveQuadratic(const Element& a) const;

  private:
    /// @return a product modulo the polynomial
    Element Reduce(Limbs<10> t) const;

    unsigned m_degree;             ///< m
    size_t m_width;                ///< Limbs in an element
    std::vector<unsigned> m_terms; ///< The polynomial's exponents below m
    Element m_traces{};            ///< Bit i is Tr(t^i)
};

} // namespace ns3::ecc

#endif // EC_BINARY_FIELD_H
