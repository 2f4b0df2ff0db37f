// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CHECKED_GROUP_H
#define EC_CHECKED_GROUP_H

#include "ns3/ec-group.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace ns3::ecc
{

/**
 * A group that asserts the contracts of Group and Point, and throws std::logic_error where a caller
 * breaks one. A point of another curve fails this curve's equation: at once if it is affine, and
 * otherwise when it is normalised. The checks are not counted.
 */
template <class Base>
class CheckedGroup : public Base
{
  public:
    using Base::Base;

    void Add(Point& r, PointView q) override
    {
        const Call call(*this, {r, q});
        Base::Add(r, q);
    }

    void Negate(Point& r) override
    {
        const Call call(*this, {r});
        Base::Negate(r);
    }

    void Double(Point& r) override
    {
        const Call call(*this, {r});
        Base::Double(r);
    }

    void Triple(Point& r) override
    {
        const Call call(*this, {r});
        Base::Triple(r);
    }

    Point Ladder(const Point& p, const Scalar& k) override
    {
        Require(p.form != PointForm::PROJECTIVE, "Ladder needs a normalised point");
        const Call call(*this, {p});
        return Base::Ladder(p, k);
    }

    void AddEach(std::vector<Point>& r, const std::vector<Point>& q) override
    {
        Require(r.size() == q.size(), "AddEach needs lists of one length");
        Base::AddEach(r, q);
    }

    std::vector<Point> SumEntries(const PointTable& table,
                                  const std::vector<Pick>& picks,
                                  size_t terms) override
    {
        Require(terms > 0 && picks.size() % terms == 0, "SumEntries needs whole runs of picks");
        const auto inTable = [&](Pick pick) {
            return static_cast<size_t>(std::abs(pick)) <= table.GetSize();
        };
        Require(std::all_of(picks.begin(), picks.end(), inTable), "a pick must name an entry");
        return Base::SumEntries(table, picks, terms);
    }

    Point FromAffine(const AffineCoordinates& coordinates) override
    {
        RequireInField(coordinates.x);
        RequireInField(coordinates.y);
        return Base::FromAffine(coordinates);
    }

    AffineCoordinates ToAffine(const Point& p) override
    {
        Require(p.form == PointForm::AFFINE, "ToAffine needs a finite, normalised point");
        const Call call(*this, {p});
        return Base::ToAffine(p);
    }

    bool IsOnCurve(const Point& p) override
    {
        Require(p.form != PointForm::PROJECTIVE, "IsOnCurve needs a normalised point");
        return Base::IsOnCurve(p);
    }

    std::optional<Point> Lift(const Scalar& x) override
    {
        RequireInField(x);
        return Base::Lift(x);
    }

    std::optional<Point> Decompress(const Scalar& x, bool bit) override
    {
        RequireInField(x);
        return Base::Decompress(x, bit);
    }

    bool GetCompressionBit(const Point& p) override
    {
        Require(p.form == PointForm::AFFINE, "GetCompressionBit needs a finite, normalised point");
        return Base::GetCompressionBit(p);
    }

  protected:
    void NormalizeRange(Point* points, size_t count) override
    {
        Base::NormalizeRange(points, count);
        std::for_each(points, points + count, [this](const Point& p) { RequireOnCurve(p); });
    }

  private:
    /// Checks a call's operands, unless it comes from within another call.
    class Call
    {
      public:
        Call(CheckedGroup& group, std::initializer_list<PointView> operands)
            : m_depth(group.m_depth)
        {
            for (const PointView operand : operands)
            {
                group.RequireOnCurve(operand);
            }
            ++m_depth;
        }

        ~Call()
        {
            --m_depth;
        }

      private:
        unsigned& m_depth; ///< The group's count of calls under way
    };

    static void Require(bool kept, const char* contract)
    {
        if (!kept)
        {
            throw std::logic_error(std::string("broken contract: ") + contract);
        }
    }

    void RequireInField(const Scalar& value) const
    {
        const Curve& curve = this->GetCurve();
        Require(value.GetBitLength() <= curve.GetBits() && value < curve.GetParameters().modulus,
                "a coordinate must lie in the field");
    }

    void RequireOnCurve(PointView view)
    {
        if (m_depth > 0 || view.form != PointForm::AFFINE)
        {
            return;
        }
        Point point{PointForm::AFFINE};
        std::copy_n(view.limbs, 2 * ((this->GetCurve().GetBits() + 63) / 64), point.limbs.begin());
        const OperationCounts before = this->m_counts;
        const bool onCurve = Base::IsOnCurve(point);
        this->m_counts = before;
        Require(onCurve, "a point must be on the group's own curve");
    }

    unsigned m_depth{0}; ///< Calls under way
};

#ifdef EC_CHECK_CONTRACTS
/// A group as this build makes it: with its contracts asserted.
template <class Base>
using MaybeChecked = CheckedGroup<Base>;
#else
/// A group as this build makes it: with no checks to pay for.
template <class Base>
using MaybeChecked = Base;
#endif

} // namespace ns3::ecc

#endif // EC_CHECKED_GROUP_H
