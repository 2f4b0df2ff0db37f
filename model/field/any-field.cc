// SPDX-License-Identifier: GPL-2.0-only

#include "any-field.h"

#include "adx-rows.h"
#include "cpu-path.h"
#include "fixed-field.h"
#include "primes.h"

namespace ns3::ecc
{

namespace
{

template <class Field>
class Adapter final : public AnyField
{
  public:
    size_t GetWidth() const override
    {
        return Field::N;
    }

    Element FromScalar(const Scalar& value) const override
    {
        return Widen(Field::FromScalar(value));
    }

    Scalar ToScalarValue(const Element& a) const override
    {
        return Field::ToScalarValue(Narrow(a));
    }

    Element Add(const Element& a, const Element& b) const override
    {
        return Widen(Field::Add(Narrow(a), Narrow(b)));
    }

    Element Sub(const Element& a, const Element& b) const override
    {
        return Widen(Field::Sub(Narrow(a), Narrow(b)));
    }

    Element Half(const Element& a) const override
    {
        return Widen(Field::Half(Narrow(a)));
    }

    Element Mul(const Element& a, const Element& b) const override
    {
        return Widen(Field::Mul(Narrow(a), Narrow(b)));
    }

    Element Invert(const Element& a) const override
    {
        return Widen(Field::Invert(Narrow(a)));
    }

    Element InvertSecret(const Element& a) const override
    {
        return Widen(Field::InvertSecret(Narrow(a)));
    }

    int Legendre(const Element& a) const override
    {
        return Field::Legendre(Narrow(a));
    }

    std::optional<Element> Sqrt(const Element& a) const override
    {
        const auto root = Field::Sqrt(Narrow(a));
        return root ? std::optional(Widen(*root)) : std::nullopt;
    }

  private:
    static typename Field::Element Narrow(const Element& a)
    {
        typename Field::Element narrow;
        std::copy_n(a.begin(), Field::N, narrow.begin());
        return narrow;
    }

    static Element Widen(const typename Field::Element& a)
    {
        Element wide{};
        std::copy(a.begin(), a.end(), wide.begin());
        return wide;
    }
};

} // namespace

const AnyField*
AnyField::Find(const Scalar& p)
{
    return VisitPrime<const AnyField*>(p, [](auto prime) -> const AnyField* {
#ifdef __x86_64__
        static const Adapter<FixedField<decltype(prime), AdxRows>> tuned;
        if (UsesAdx())
        {
            return &tuned;
        }
#endif
        static const Adapter<FixedField<decltype(prime), PortableRows>> portable;
        return &portable;
    });
}

} // namespace ns3::ecc
