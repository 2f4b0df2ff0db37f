// SPDX-License-Identifier: GPL-2.0-only

#include "signed-table.h"

#include <algorithm>

namespace ns3::ecc
{

StepCosts
StepCosts::In(Coordinates coordinates, uint64_t batch)
{
    // A squaring counts as a multiplication, and an inversion as a hundred, as on a PC.
    constexpr double inversion = 100;
    switch (coordinates)
    {
    case Coordinates::JACOBIAN:
        return {11 + 7, 11};
    case Coordinates::BATCH_AFFINE:
        return {6, 6 + inversion / std::min<uint64_t>(batch, Multiplier::BATCH)};
    default:
        return {3 + inversion, 3 + inversion};
    }
}

unsigned
ChooseWidth(unsigned widest,
            uint64_t mostPoints,
            const std::function<uint64_t(unsigned)>& points,
            const std::function<double(unsigned)>& cost)
{
    unsigned best = 1;
    for (unsigned w = 2; w <= widest; ++w)
    {
        if (points(w) <= mostPoints && (points(best) > mostPoints || cost(w) < cost(best)))
        {
            best = w;
        }
    }
    return best;
}

PointTable
BuildSignedTable(Group& group, const Point& base, unsigned w, size_t size)
{
    const size_t columns = size_t{1} << (w - 1);
    std::vector<Point> bases((size + columns - 1) / columns, base);
    for (size_t i = 1; i < bases.size(); ++i)
    {
        bases[i] = bases[i - 1];
        group.DoubleTimes(bases[i], w);
    }
    group.Normalize(bases);
    PointTable table(group.GetCurve().GetBits());
    table.Resize(size);
    group.ForEach(bases.size(), [&](Group& worker, size_t i) {
        size_t next = i * columns;
        for (const Point& entry : worker.Multiples(bases[i], std::min(columns, size - next)))
        {
            table.Set(next++, entry);
        }
    });
    return table;
}

} // namespace ns3::ecc
