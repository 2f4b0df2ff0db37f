// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_GMP_FIELD_H
#define EC_GMP_FIELD_H

#include "limbs.h"
#include "number-theory.h"

namespace ns3::ecc
{

/// Arithmetic modulo any odd prime, by GMP. Its members mean what FixedField's do.
class GmpField
{
  public:
    using Element = Limbs<MAX_FIELD_BITS / 64>; ///< A residue; limbs past the width are zero

    static constexpr bool ADX = false; ///< No newer instruction is assumed

    explicit GmpField(const Scalar& p);
    size_t GetWidth() const;
    Element FromScalar(const Scalar& value) const;
    Scalar ToScalarValue(const Element& a) const;
    Element Add(const Element& a, const Element& b) const;
    Element Sub(const Element& a, const Element& b) const;
    Element Half(const Element& a) const;
    Element Mul(const Element& a, const Element& b) const;
    Element Sqr(const Element& a) const;
    Element Invert(const Element& a) const;
    Element InvertSecret(const Element& a) const; ///< Here, no better than Invert
    int Legendre(const Element& a) const;
    std::optional<Element> Sqrt(const Element& a) const;

  private:
    /// @return the modulus, as GMP takes it
    const mp_limb_t* P() const;

    Scalar m_p;     ///< The modulus
    size_t m_width; ///< Its limbs
};

} // namespace ns3::ecc

#endif // EC_GMP_FIELD_H
