// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-point.h"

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
    m_limbs.reserve(points * m_stride);
    m_forms.reserve(points);
}

void
PointTable::Append(const Point& point)
{
    if (m_stride == 0 || point.form == PointForm::PROJECTIVE)
    {
        throw std::logic_error("a PointTable needs a field size, and takes only normalised points");
    }
    m_limbs.insert(m_limbs.end(), point.limbs.begin(), point.limbs.begin() + m_stride);
    m_forms.push_back(point.form);
}

} // namespace ns3::ecc
