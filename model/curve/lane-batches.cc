// SPDX-License-Identifier: GPL-2.0-only

#include "lane-batches.h"

#include <algorithm>
#include <atomic>

namespace ns3::ecc
{

namespace
{

/// @return whether none of a table's first entries is O
bool
AreFinite(const PointTable& table, size_t count)
{
    for (size_t i = 0; i < count; ++i)
    {
        if (table[i].form == PointForm::INFINITE)
        {
            return false;
        }
    }
    return true;
}

} // namespace

LaneBatches::LaneBatches(Group& group)
    : m_group(group),
      m_lanes(*group.m_lanes),
      m_counts(group.m_counts),
      m_width((group.GetCurve().GetBits() + 63) / 64)
{
}

std::vector<uint8_t>
LaneBatches::Run(const FieldProgram& program,
                 const PointView* inputs,
                 size_t arity,
                 const std::vector<uint64_t*>& results)
{
    std::vector<uint8_t> held(results.size());
    Split(results.size(), [&](size_t first, size_t size) {
        m_lanes.Run(program, &inputs[first * arity], arity, size, &results[first], &held[first]);
    });
    return held;
}

std::vector<uint64_t>
LaneBatches::RaiseForRoots(const std::vector<uint64_t>& elements)
{
    std::vector<uint64_t> powers(elements.size());
    std::vector<PointView> inputs;
    std::vector<uint64_t*> results;
    for (size_t i = 0; i < elements.size(); i += m_width)
    {
        inputs.push_back({&elements[i], PointForm::AFFINE, false});
        results.push_back(&powers[i]);
    }
    Run(m_lanes.GetRootProgram(), inputs.data(), 1, results);
    return powers;
}

void
LaneBatches::AddEach(const std::vector<uint64_t*>& sums,
                     const std::vector<PointView>& terms,
                     bool alone)
{
    std::vector<uint64_t> entries;
    entries.reserve(4 * m_width * sums.size());
    std::vector<Pick> picks(2 * sums.size());
    for (size_t i = 0; i < sums.size(); ++i)
    {
        entries.insert(entries.end(), sums[i], sums[i] + 2 * m_width);
        entries.insert(entries.end(), terms[i].limbs, terms[i].limbs + 2 * m_width);
        const auto first = static_cast<Pick>(2 * i + 1);
        picks[2 * i] = first;
        picks[2 * i + 1] = terms[i].negated ? -first - 1 : first + 1;
        m_counts.fieldAdds += terms[i].negated;
    }
    SumAlongChords(entries.data(), picks, sums);
    CountAdditions(sums.size(), alone);
}

std::optional<std::vector<Point>>
LaneBatches::SumEntries(const PointTable& table, const std::vector<Pick>& picks, size_t terms)
{
    const auto isFinite = [&](Pick pick) {
        return table[std::abs(pick) - (pick != 0)].form != PointForm::INFINITE;
    };
    if (table.GetSize() == 0 || !std::all_of(picks.begin(), picks.end(), isFinite))
    {
        return std::nullopt;
    }
    std::vector<Point> sums(picks.size() / terms);
    std::vector<uint64_t*> targets(sums.size());
    std::vector<uint64_t> additionsInStep(terms);
    uint64_t negations = 0;
    for (size_t i = 0; i < sums.size(); ++i)
    {
        bool started = false;
        for (size_t step = 0; step < terms; ++step)
        {
            const Pick pick = picks[i * terms + step];
            negations += pick < 0;
            additionsInStep[step] += started && pick != 0;
            started = started || pick != 0;
        }
        sums[i].form = started ? PointForm::AFFINE : PointForm::INFINITE;
        targets[i] = sums[i].limbs.data();
    }
    if (!SumAlongChords(table[0].limbs, picks, targets))
    {
        return std::nullopt;
    }
    for (const uint64_t additions : additionsInStep)
    {
        CountAdditions(additions, additions > 0);
    }
    m_counts.fieldAdds += negations;
    return sums;
}

std::optional<std::vector<Point>>
LaneBatches::SumSecretEntries(const PointTable& table,
                              size_t columns,
                              const std::vector<Pick>& picks,
                              size_t safeRows)
{
    if (!AreFinite(table, table.GetSize()))
    {
        return std::nullopt;
    }
    const Curve& curve = m_group.GetCurve();
    const Scalar& a = curve.GetParameters().a;
    const AnyField::Element coefficient =
        AnyField::Find(curve.GetParameters().modulus)->FromScalar(a);
    const size_t rows = table.GetSize() / columns;
    std::vector<Point> sums(picks.size() / rows);
    Split(sums.size(), [&](size_t first, size_t size) {
        m_lanes.SumSecretly(
            {table[0].limbs, rows, columns, safeRows, coefficient, &picks[first * rows]},
            size,
            &sums[first]);
    });
    // The counts match MaskedGroup's, which negates every term under a mask. Past the safe rows,
    // where two operands may be equal, it also computes a tangent for each addition.
    const uint64_t tangents = sums.size() * (rows - std::clamp<size_t>(safeRows, 1, rows));
    CountAdditions(sums.size() * (rows - 1), rows - 1);
    m_counts.fieldSqrs += tangents;
    m_counts.fieldAdds += picks.size() + tangents * (a == 0 ? 3 : 4);
    m_counts.scannedBytes += picks.size() * columns * 2 * curve.GetFieldBytes();
    return sums;
}

std::optional<std::vector<uint64_t>>
LaneBatches::FingerprintSums(const Point& centre, const PointTable& offsets, size_t count)
{
    std::vector<uint64_t> fingerprints(2 * count);
    if (centre.IsInfinity() || !AreFinite(offsets, count) ||
        !m_lanes.FingerprintSums(centre.limbs.data(), offsets[0].limbs, count, fingerprints.data()))
    {
        return std::nullopt;
    }
    m_counts.pointAdds += 2 * count;
    m_counts.fieldMuls += 5 * count - 3;
    m_counts.fieldSqrs += 2 * count;
    m_counts.fieldAdds += 7 * count - 1;
    ++m_counts.fieldInvs;
    return fingerprints;
}

void
LaneBatches::Split(size_t count, const std::function<void(size_t, size_t)>& task)
{
    // A thread takes about as long to start as a few hundred additions in lanes.
    constexpr size_t LEAST_PART = 128;
    const size_t parts = std::clamp<size_t>(count / LEAST_PART, count > 0, m_group.m_threads);
    m_group.ForEach(parts, [&](Group&, size_t part) {
        const size_t first = count * part / parts;
        task(first, count * (part + 1) / parts - first);
    });
}

bool
LaneBatches::SumAlongChords(const uint64_t* entries,
                            const std::vector<Pick>& picks,
                            const std::vector<uint64_t*>& sums)
{
    std::atomic<bool> allChords{true};
    Split(sums.size(), [&](size_t first, size_t size) {
        const size_t terms = picks.size() / sums.size();
        if (!m_lanes.SumAlongChords(entries, &picks[first * terms], terms, size, &sums[first]))
        {
            allChords = false;
        }
    });
    return allChords;
}

void
LaneBatches::CountAdditions(uint64_t additions, uint64_t inversions)
{
    m_counts.pointAdds += additions;
    m_counts.fieldMuls += 5 * additions - 3 * inversions;
    m_counts.fieldSqrs += additions;
    m_counts.fieldAdds += 6 * additions;
    m_counts.fieldInvs += inversions;
}

} // namespace ns3::ecc
