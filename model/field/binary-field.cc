// SPDX-License-Identifier: GPL-2.0-only

#include "binary-field.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// @return the low 32 bits with a zero after each: their square
uint64_t
Spread(uint64_t x)
{
    x &= 0xffffffff;
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
}

template <size_t N>
void
ShiftLeft(Limbs<N>& a, unsigned bits)
{
    EC_UNROLL
    for (size_t i = N - 1; i > 0; --i)
    {
        a[i] = a[i] << bits | a[i - 1] >> (64 - bits);
    }
    a[0] <<= bits;
}

/// @return the degree; -1 for zero
int
Degree(const BinaryField::Element& a)
{
    for (int i = a.size(); i-- > 0;)
    {
        if (a[i] != 0)
        {
            return 64 * i + 63 - __builtin_clzll(a[i]);
        }
    }
    return -1;
}

/// a += b * t^shift
void
AddShifted(BinaryField::Element& a, const BinaryField::Element& b, unsigned shift)
{
    uint64_t below = 0;
    for (size_t i = 0; i + shift / 64 < a.size(); below = b[i++])
    {
        a[i + shift / 64] ^= b[i] << shift % 64 | below >> 1 >> (63 - shift % 64);
    }
}

} // namespace

BinaryField::BinaryField(const Scalar& polynomial)
    : m_degree(polynomial.GetBitLength() - 1),
      m_width((m_degree + 63) / 64)
{
    for (unsigned i = 0; i < m_degree; ++i)
    {
        if (polynomial.GetBit(i))
        {
            m_terms.push_back(i);
        }
    }
    // Tr(t^i) is the i-th power sum of the polynomial's roots, which Newton's identities give.
    m_traces[0] = 1;
    for (unsigned i = 1; i < m_degree; ++i)
    {
        uint64_t sum = 0;
        for (const unsigned term : m_terms)
        {
            const unsigned gap = m_degree - term;
            if (gap <= i)
            {
                sum ^= gap == i ? i : m_traces[(i - gap) / 64] >> (i - gap) % 64;
            }
        }
        m_traces[i / 64] |= (sum & 1) << i % 64;
    }
}

size_t
BinaryField::GetWidth() const
{
    return m_width;
}

BinaryField::Element
BinaryField::FromScalar(const Scalar& value)
{
    Element a;
    std::copy_n(value.limbs.begin(), a.size(), a.begin());
    return a;
}

Scalar
BinaryField::ToScalarValue(const Element& a)
{
    Scalar value;
    std::copy(a.begin(), a.end(), value.limbs.begin());
    return value;
}

BinaryField::Element
BinaryField::Add(Element a, const Element& b)
{
    EC_UNROLL
    for (size_t i = 0; i < a.size(); ++i)
    {
        a[i] ^= b[i];
    }
    return a;
}

BinaryField::Element
BinaryField::Sub(const Element& a, const Element& b)
{
    return Add(a, b);
}

BinaryField::Element
BinaryField::Mul(const Element& a, const Element& b) const
{
    // Lopez and Dahab's comb, four bits of each limb of a at a time.
    std::array<Element, 16> multiples{Element{}, b};
    for (size_t u = 2; u < 16; u += 2)
    {
        multiples[u] = multiples[u / 2];
        ShiftLeft(multiples[u], 1);
        multiples[u + 1] = Add(multiples[u], b);
    }
    Limbs<10> product{};
    for (int shift = 60; shift >= 0; shift -= 4)
    {
        ShiftLeft(product, 4);
        EC_UNROLL
        for (size_t i = 0; i < a.size(); ++i)
        {
            const Element& multiple = multiples[a[i] >> shift & 15];
            EC_UNROLL
            for (size_t j = 0; j < multiple.size(); ++j)
            {
                product[i + j] ^= multiple[j];
            }
        }
    }
    return Reduce(product);
}

BinaryField::Element
BinaryField::Sqr(const Element& a) const
{
    Limbs<10> square{};
    for (size_t i = 0; i < m_width; ++i)
    {
        square[2 * i] = Spread(a[i]);
        square[2 * i + 1] = Spread(a[i] >> 32);
    }
    return Reduce(square);
}

BinaryField::Element
BinaryField::Invert(const Element& a) const
{
    // Euclid's algorithm on polynomials, keeping u = x a and v = y a.
    Element u = a;
    Element v{};
    Element x{1};
    Element y{};
    v[m_degree / 64] = uint64_t{1} << m_degree % 64;
    for (const unsigned term : m_terms)
    {
        v[term / 64] |= uint64_t{1} << term % 64;
    }
    int degreeV = m_degree;
    for (int degreeU = Degree(u); degreeU > 0; degreeU = Degree(u))
    {
        if (degreeU < degreeV)
        {
            std::swap(u, v);
            std::swap(x, y);
            std::swap(degreeU, degreeV);
        }
        AddShifted(u, v, degreeU - degreeV);
        AddShifted(x, y, degreeU - degreeV);
    }
    return x;
}

bool
BinaryField::Trace(const Element& a) const
{
    uint64_t bits = 0;
    for (size_t i = 0; i < m_width; ++i)
    {
        bits ^= a[i] & m_traces[i];
    }
    return __builtin_parityll(bits);
}

BinaryField::Element
BinaryField::SolveQuadratic(const Element& a) const
{
    Element z = a;
    for (unsigned i = 0; i < m_degree / 2; ++i)
    {
        z = Add(Sqr(Sqr(z)), a);
    }
    return z;
}

BinaryField::Element
BinaryField::Reduce(Limbs<10> t) const
{
    // t^m is the sum of the lower terms, so a word at position m + s moves to each term + s.
    const auto fold = [&](uint64_t word, unsigned s) {
        for (const unsigned term : m_terms)
        {
            const unsigned position = term + s;
            t[position / 64] ^= word << position % 64;
            t[position / 64 + 1] ^= word >> 1 >> (63 - position % 64);
        }
    };
    for (size_t i = 2 * m_width - 1; i >= m_width; --i)
    {
        fold(t[i], 64 * i - m_degree);
    }
    const uint64_t excess = t[m_width - 1] >> m_degree % 64;
    t[m_width - 1] ^= excess << m_degree % 64;
    fold(excess, 0);
    Element reduced{};
    std::copy_n(t.begin(), m_width, reduced.begin());
    return reduced;
}

} // namespace ns3::ecc
