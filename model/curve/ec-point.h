// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_POINT_H
#define EC_POINT_H

#include "ns3/ec-scalar.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-curves
/// @{

/// How a point's coordinates are to be read.
enum class PointForm : uint8_t
{
    INFINITE,   ///< The point at infinity, O; no coordinate is used
    AFFINE,     ///< x and y
    PROJECTIVE, ///< X, Y and Z, as the group's coordinate system defines them
};

/// A point to read, borrowed from a Point or a PointTable. Negating a view is free.
struct PointView
{
    const uint64_t* limbs; ///< The coordinates, packed at the field's width
    PointForm form;        ///< Which of them are used
    bool negated;          ///< Whether the view stands for the opposite point

    /// @return a view of the opposite point
    PointView operator-() const
    {
        return {limbs, form, !negated};
    }
};

/**
 * A point of a curve, which starts as O. Its limbs mean something only to a Group of the curve that
 * made it. An affine point can move between that curve's coordinate systems.
 */
struct Point
{
    /// @return whether this is O
    bool IsInfinity() const
    {
        return form == PointForm::INFINITE;
    }

    /// @return a view of this point
    operator PointView() const
    {
        return {limbs.data(), form, false};
    }

    PointForm form{PointForm::INFINITE};                   ///< Which coordinates are used
    std::array<uint64_t, 3 * MAX_FIELD_BITS / 64> limbs{}; ///< Packed at the field's width
};

/// Precomputed affine points, packed at the curve's own width.
class PointTable
{
  public:
    /// Makes a placeholder, to which no points can be added.
    PointTable() = default;

    /// Makes a table for a field of this size, from points that are affine or O.
    explicit PointTable(unsigned fieldBits, const std::vector<Point>& points = {});

    /// Makes room for this many points in all.
    void Reserve(size_t points);

    /// Appends a point that is affine or O.
    void Append(const Point& point);

    /// Sets the number of entries; new ones are O.
    void Resize(size_t points);

    /// Replaces an entry with a point that is affine or O. Threads may set different entries.
    void Set(size_t index, const Point& point);

    /// @return an entry, valid until the table changes
    PointView operator[](size_t index) const
    {
        return {reinterpret_cast<const uint64_t*>(m_lines.data()) + index * m_stride,
                m_forms[index],
                false};
    }

    /// @return the number of entries
    size_t GetSize() const
    {
        return m_forms.size();
    }

  private:
    /// A cache line. A table starts on one, so that a 256-bit entry does not straddle two.
    struct alignas(64) Line
    {
        std::array<uint64_t, 8> limbs; ///< The coordinates of the entries in this line
    };

    /// @return the lines that this many entries fill
    size_t CountLines(size_t points) const
    {
        return (points * m_stride + 7) / 8;
    }

    size_t m_stride{0};             ///< Limbs in an entry
    std::vector<Line> m_lines;      ///< x and y of each entry
    std::vector<PointForm> m_forms; ///< Affine, or O if the base has small order
};

/// @}

} // namespace ns3::ecc

#endif // EC_POINT_H
