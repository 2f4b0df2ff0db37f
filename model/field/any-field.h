// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ANY_FIELD_H
#define EC_ANY_FIELD_H

#include "limbs.h"

#include "ns3/ec-scalar.h"

#include <optional>

namespace ns3::ecc
{

/// Any FixedField, behind virtual calls: for code that is compiled once for all of their primes.
class AnyField
{
  public:
    using Element = Limbs<9>; ///< In FixedField's form, and then zeros

    /// @return the field of a prime of primes.h; null for any other modulus
    static const AnyField* Find(const Scalar& p);

    virtual ~AnyField() = default;

    /// @name As in FixedField
    /// @{
    virtual size_t GetWidth() const = 0;
    virtual Element FromScalar(const Scalar& value) const = 0;
    virtual Scalar ToScalarValue(const Element& a) const = 0;
    virtual Element Add(const Element& a, const Element& b) const = 0;
    virtual Element Sub(const Element& a, const Element& b) const = 0;
    virtual Element Half(const Element& a) const = 0;
    virtual Element Mul(const Element& a, const Element& b) const = 0;
    virtual Element Invert(const Element& a) const = 0;
    virtual Element InvertSecret(const Element& a) const = 0;
    virtual int Legendre(const Element& a) const = 0;
    virtual std::optional<Element> Sqrt(const Element& a) const = 0;
    /// @}
};

} // namespace ns3::ecc

#endif // EC_ANY_FIELD_H
