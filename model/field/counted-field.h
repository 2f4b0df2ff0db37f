// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_COUNTED_FIELD_H
#define EC_COUNTED_FIELD_H

#include "limbs.h"

#include "ns3/ec-counts.h"
#include "ns3/ec-scalar.h"

#include <algorithm>
#include <optional>
#include <type_traits>
#include <vector>

namespace ns3::ecc
{

class RecordingField;

/// A field whose operations are counted as they run. The group law uses no other.
template <class Field>
class CountedField
{
  public:
    using Element = typename Field::Element; ///< A fully reduced element

    /// Counts into `counts`, which must outlive the field.
    CountedField(const Scalar& modulus, OperationCounts& counts)
        : m_field(modulus),
          m_one(m_field.FromScalar(1)),
          m_counts(counts)
    {
    }

    /// @return the field itself, for changes of representation, which are not counted
    const Field& Uncounted() const
    {
        return m_field;
    }

    /// @return the element 1
    const Element& One() const
    {
        return m_one;
    }

    /// @return whether a = 0
    bool IsZero(const Element& a) const
    {
        return Differences(a, {}) == 0;
    }

    /// @return whether a = b
    bool Equal(const Element& a, const Element& b) const
    {
        return Differences(a, b) == 0;
    }

    /// @return all ones if a = b, else zero, with no branch
    uint64_t MaskIfEqual(const Element& a, const Element& b) const
    {
        return MaskIfZero(Differences(a, b));
    }

    /// @return the element at a position among others that are packed at the field's width
    EC_INLINE Element Load(const uint64_t* packed, size_t position) const
    {
        // Limb by limb: a wider load would stall on the narrow stores that wrote the limbs.
        const size_t width = m_field.GetWidth();
        Element a{};
        EC_UNROLL
        for (size_t i = 0; i < width; ++i)
        {
            a[i] = packed[position * width + i];
        }
        return a;
    }

    /// The reverse of Load.
    EC_INLINE void Store(uint64_t* packed, size_t position, const Element& a) const
    {
        const size_t width = m_field.GetWidth();
        EC_UNROLL
        for (size_t i = 0; i < width; ++i)
        {
            packed[position * width + i] = a[i];
        }
    }

    /// @return a + b
    EC_INLINE Element Add(const Element& a, const Element& b)
    {
        ++m_counts.fieldAdds;
        return m_field.Add(a, b);
    }

    /// @return a - b
    EC_INLINE Element Sub(const Element& a, const Element& b)
    {
        ++m_counts.fieldAdds;
        return m_field.Sub(a, b);
    }

    /// @return -a
    EC_INLINE Element Neg(const Element& a)
    {
        return Sub({}, a);
    }

    /**
     * @return -a or a, with no branch. The signs of digits are random, so a branch would be
     *         mispredicted half of the time.
     */
    EC_INLINE Element NegIf(bool negate, const Element& a)
    {
        m_counts.fieldAdds += negate;
        return Select(MaskOf(negate), m_field.Sub({}, a), a);
    }

    /// @return 2a, by one addition
    EC_INLINE Element Twice(const Element& a)
    {
        return Add(a, a);
    }

    /// @return 3a, by two additions
    EC_INLINE Element Thrice(const Element& a)
    {
        return Add(Twice(a), a);
    }

    /// @return 2^d * a, by d additions
    Element Shift(Element a, unsigned d)
    {
        for (unsigned i = 0; i < d; ++i)
        {
            a = Twice(a);
        }
        return a;
    }

    /// @return a/2, which counts as an addition
    EC_INLINE Element Half(const Element& a)
    {
        ++m_counts.fieldAdds;
        return m_field.Half(a);
    }

    /// @return a * b
    EC_INLINE Element Mul(const Element& a, const Element& b)
    {
        ++m_counts.fieldMuls;
        return m_field.Mul(a, b);
    }

    /// @return a^2
    EC_INLINE Element Sqr(const Element& a)
    {
        ++m_counts.fieldSqrs;
        return m_field.Sqr(a);
    }

    /// @return 1/a, for a != 0
    Element Invert(const Element& a)
    {
        ++m_counts.fieldInvs;
        return m_field.Invert(a);
    }

    /// @return 1/a, for a secret a != 0
    Element InvertSecret(const Element& a)
    {
        ++m_counts.fieldInvs;
        return m_field.InvertSecret(a);
    }

    /// Inverts n non-zero elements in 1I + 3(n - 1)M (Montgomery's trick).
    template <auto Inversion = &CountedField::Invert>
    void InvertAll(std::vector<Element>& elements)
    {
        if (elements.empty())
        {
            return;
        }
        m_products.resize(elements.size());
        m_products[0] = elements[0];
        for (size_t i = 1; i < elements.size(); ++i)
        {
            m_products[i] = Mul(m_products[i - 1], elements[i]);
        }
        Element inverse = (this->*Inversion)(m_products.back());
        for (size_t i = elements.size() - 1; i > 0; --i)
        {
            const Element rest = Mul(inverse, elements[i]);
            elements[i] = Mul(inverse, m_products[i - 1]);
            inverse = rest;
        }
        elements[0] = inverse;
    }

    /// @return the product of the first i + 1 elements that InvertAll was last given
    const Element& GetRunningProduct(size_t i) const
    {
        return m_products[i];
    }

    /// @return in GF(2^m), the trace. It is the parity of a few bits, and counts as an addition.
    bool Trace(const Element& a)
    {
        ++m_counts.fieldAdds;
        return m_field.Trace(a);
    }

    /// @return in GF(2^m), a z with z^2 + z = a, for Tr(a) = 0. It counts as a square root.
    Element SolveQuadratic(const Element& a)
    {
        ++m_counts.fieldSqrts;
        return m_field.SolveQuadratic(a);
    }

    /**
     * Supplies roots that were computed in a batch: the elements a that IsSquare or Sqrt will get
     * next, in order, and a^((p + 1)/4) for each. Both are packed at the field's width.
     */
    void Foresee(std::vector<uint64_t> elements, std::vector<uint64_t> powers)
    {
        m_foreseen = std::move(elements);
        m_powers = std::move(powers);
        m_nextForeseen = 0;
    }

    /// @return a square root, if there is one
    std::optional<Element> Sqrt(const Element& a)
    {
        ++m_counts.fieldSqrts;
        if (IsForeseen(a))
        {
            const Element root = Load(m_powers.data(), m_nextForeseen++);
            return m_field.Sqr(root) == a ? std::optional(root) : std::nullopt;
        }
        return m_field.Sqrt(a);
    }

    /// @return whether a has a square root, by its Legendre symbol
    bool IsSquare(const Element& a)
    {
        ++m_counts.fieldLegendres;
        if (IsForeseen(a))
        {
            // Stay on a square, since Sqrt will be asked for its root next.
            const bool square = m_field.Sqr(Load(m_powers.data(), m_nextForeseen)) == a;
            m_nextForeseen += !square;
            return square;
        }
        return m_field.Legendre(a) >= 0;
    }

  private:
    /// @return whether this is the next element that Foresee was given
    bool IsForeseen(const Element& a) const
    {
        return m_nextForeseen * m_field.GetWidth() < m_foreseen.size() &&
               Load(m_foreseen.data(), m_nextForeseen) == a;
    }

    /// @return the bits in which any limbs of a and b differ
    EC_INLINE uint64_t Differences(const Element& a, const Element& b) const
    {
        if constexpr (std::is_same_v<Field, RecordingField>)
        {
            m_field.GetRecorder().NoteComparison(a, b);
        }
        uint64_t bits = 0;
        EC_UNROLL
        for (size_t i = 0; i < a.size(); ++i)
        {
            bits |= a[i] ^ b[i];
        }
        return bits;
    }

    Field m_field;                    ///< Does the arithmetic
    Element m_one;                    ///< The element 1
    OperationCounts& m_counts;        ///< The job's counts
    std::vector<Element> m_products;  ///< InvertAll's running products, kept to avoid allocations
    std::vector<uint64_t> m_foreseen; ///< The elements that Foresee was given
    std::vector<uint64_t> m_powers;   ///< Their roots, if they are squares
    size_t m_nextForeseen{0};         ///< The first that has not been asked about
};

} // namespace ns3::ecc

#endif // EC_COUNTED_FIELD_H
