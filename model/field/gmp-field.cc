// SPDX-License-Identifier: GPL-2.0-only

#include "gmp-field.h"

#include <algorithm>

namespace ns3::ecc
{

GmpField::GmpField(const Scalar& p)
    : m_p(p),
      m_width((p.GetBitLength() + 63) / 64)
{
}

size_t
GmpField::GetWidth() const
{
    return m_width;
}

GmpField::Element
GmpField::FromScalar(const Scalar& value) const
{
    Element a{};
    std::copy_n(value.limbs.begin(), m_width, a.begin());
    return a;
}

Scalar
GmpField::ToScalarValue(const Element& a) const
{
    Scalar value;
    std::copy_n(a.begin(), m_width, value.limbs.begin());
    return value;
}

GmpField::Element
GmpField::Add(const Element& a, const Element& b) const
{
    Element sum{};
    mp_limb_t* r = ToGmp(sum.data());
    if (mpn_add_n(r, ToGmp(a.data()), ToGmp(b.data()), m_width) || mpn_cmp(r, P(), m_width) >= 0)
    {
        mpn_sub_n(r, r, P(), m_width);
    }
    return sum;
}

GmpField::Element
GmpField::Sub(const Element& a, const Element& b) const
{
    Element difference{};
    mp_limb_t* r = ToGmp(difference.data());
    if (mpn_sub_n(r, ToGmp(a.data()), ToGmp(b.data()), m_width))
    {
        mpn_add_n(r, r, P(), m_width);
    }
    return difference;
}

GmpField::Element
GmpField::Half(const Element& a) const
{
    Element half = a;
    mp_limb_t* r = ToGmp(half.data());
    const mp_limb_t carry = a[0] & 1 ? mpn_add_n(r, r, P(), m_width) : 0;
    mpn_rshift(r, r, m_width, 1);
    r[m_width - 1] |= carry << 63;
    return half;
}

GmpField::Element
GmpField::Mul(const Element& a, const Element& b) const
{
    std::array<mp_limb_t, 2 * Scalar::LIMBS> product;
    std::array<mp_limb_t, Scalar::LIMBS> quotient;
    Element remainder{};
    mpn_mul_n(product.data(), ToGmp(a.data()), ToGmp(b.data()), m_width);
    mpn_tdiv_qr(quotient.data(),
                ToGmp(remainder.data()),
                0,
                product.data(),
                2 * m_width,
                P(),
                m_width);
    return remainder;
}

GmpField::Element
GmpField::Sqr(const Element& a) const
{
    return Mul(a, a);
}

GmpField::Element
GmpField::Invert(const Element& a) const
{
    Element inverse{};
    InvertByGmp(inverse.data(), a.data(), m_p.limbs.data(), m_width);
    return inverse;
}

GmpField::Element
GmpField::InvertSecret(const Element& a) const
{
    return Invert(a);
}

int
GmpField::Legendre(const Element& a) const
{
    return LegendreOfLimbs(a.data(), m_p.limbs.data(), m_width);
}

std::optional<GmpField::Element>
GmpField::Sqrt(const Element& a) const
{
    const auto root = SqrtMod(ToInteger(ToScalarValue(a)), ToInteger(m_p));
    return root ? std::optional(FromScalar(ToScalar(*root))) : std::nullopt;
}

const mp_limb_t*
GmpField::P() const
{
    return ToGmp(m_p.limbs.data());
}

} // namespace ns3::ecc
