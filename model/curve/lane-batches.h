// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LANE_BATCHES_H
#define EC_LANE_BATCHES_H

#include "lanes.h"

namespace ns3::ecc
{

/**
 * A group's batch operations in its lanes, and on its threads. Each counts exactly what the group
 * would have counted alone.
 */
class LaneBatches
{
  public:
    /// Works for a group that has lanes.
    explicit LaneBatches(Group& group);

    /// As Lanes::Run. Nothing is counted. @return for each run, whether its result is valid
    std::vector<uint8_t> Run(const FieldProgram& program,
                             const PointView* inputs,
                             size_t arity,
                             const std::vector<uint64_t*>& results);

    /// @return a^((p + 1)/4) for elements that are packed at the field's width. Nothing is counted.
    std::vector<uint64_t> RaiseForRoots(const std::vector<uint64_t>& elements);

    /**
     * Adds affine points whose x differ, as part of one step of BatchAffineGroup.
     * @param sums the coordinates of the first operands, which the sums replace
     * @param terms the second operands
     * @param alone whether these are all of the step's divisions
     */
    void AddEach(const std::vector<uint64_t*>& sums,
                 const std::vector<PointView>& terms,
                 bool alone);

    /// @return BatchAffineGroup::SumEntries; nothing if an entry is O, or two operands share an x
    std::optional<std::vector<Point>> SumEntries(const PointTable& table,
                                                 const std::vector<Pick>& picks,
                                                 size_t terms);

    /// @return MaskedGroup::SumSecretEntries in batch-affine; nothing if an entry is O
    std::optional<std::vector<Point>> SumSecretEntries(const PointTable& table,
                                                       size_t columns,
                                                       const std::vector<Pick>& picks,
                                                       size_t safeRows);

    /// @return PrimeGroup::FingerprintSums; nothing if a point is O, or two operands share an x
    std::optional<std::vector<uint64_t>> FingerprintSums(const Point& centre,
                                                         const PointTable& offsets,
                                                         size_t count);

  private:
    /// Runs task(first, size) on parts of `count` items, one part for each thread.
    void Split(size_t count, const std::function<void(size_t, size_t)>& task);

    /// As Lanes::SumAlongChords, except that it may have written some sums when it fails.
    bool SumAlongChords(const uint64_t* entries,
                        const std::vector<Pick>& picks,
                        const std::vector<uint64_t*>& sums);

    /// Counts affine additions, and the inversions that they share.
    void CountAdditions(uint64_t additions, uint64_t inversions);

    Group& m_group;            ///< Whose work it is
    const Lanes& m_lanes;      ///< The group's
    OperationCounts& m_counts; ///< Likewise
    size_t m_width;            ///< Limbs in a coordinate
};

} // namespace ns3::ecc

#endif // EC_LANE_BATCHES_H
