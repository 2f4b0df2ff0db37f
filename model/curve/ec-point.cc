// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-point.h"

#include <algorithm>
#include <stdexcept>

namespace ns3::ecc
{

PointTable::PointTable(unsigned fieldBits, const std::vector<Point>& points)
    : m_stride(2 * ((fieldBits + 63) / 64))
{
    Reserve(points.size());
    for (const Point& point : points)
    {
        Append(point);
    }
}

void
PointTable::Reserve(size_t points)
{
    m_lines.reserve(CountLines(points));
    m_forms.reserve(points);
}

void
PointTable::Append(const Point& point)
{
    Resize(GetSize() + 1);
    Set(GetSize() - 1, point);
}

void
PointTable::Resize(size_t points)
{
    m_lines.resize(CountLines(points));
    m_forms.resize(points, PointForm::INFINITE);
}

void
PointTable::Set(size_t index, const Point& point)
{
    if (m_stride == 0 || point.form == PointForm::PROJECTIVE)
    {
        throw std::logic_error("a PointTable needs a field size, and takes only normalised points");
    }
    m_forms.at(index) = point.form;
    std::copy_n(point.limbs.begin(),
                m_stride,
                reinterpret_cast<uint64_t*>(m_lines.data()) + index * m_stride);
}

} // namespace ns3::ecc
