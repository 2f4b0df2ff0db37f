// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LANES_H
#define EC_LANES_H

#include "../field/field-program.h"

#include "ns3/ec-group.h"

namespace ns3::ecc
{

/// Sums of table entries whose picks are secret, as Group::SumSecretEntries describes them.
struct SecretSums
{
    const uint64_t* entries; ///< The table, none of which is O
    size_t rows;             ///< Its rows
    size_t columns;          ///< Entries in each
    size_t safeRows;         ///< Before this row, a sum and its next term have different x
    AnyField::Element a;     ///< The curve's coefficient of x
    const Pick* picks;       ///< A run of `rows` for each sum
};

/**
 * Batches of arithmetic on one prime, in the vector lanes of one instruction set. Elements come and
 * go in FixedField's form. Nothing is counted here, and threads may share the object.
 */
class Lanes
{
  public:
    /// A smaller batch is not worth moving into lanes.
    static constexpr size_t LEAST_BATCH = 32;

    /// The same for square roots. It is lower, since a root costs far more than moving its operand.
    static constexpr size_t LEAST_ROOTS = 8;

    /// @return the lanes that GetLaneSet chooses, for a curve; null if there are none
    static const Lanes* Find(const Curve& curve);

    virtual ~Lanes() = default;

    /**
     * Runs a compiled program `count` times.
     * @param program the program
     * @param inputs `arity` for each run
     * @param arity inputs in a run
     * @param count runs
     * @param results where each run's elements go, packed at the field's width
     * @param held receives, for each run, whether the program's expectations surely held
     */
    virtual void Run(const FieldProgram& program,
                     const PointView* inputs,
                     size_t arity,
                     size_t count,
                     uint64_t* const* results,
                     uint8_t* held) const = 0;

    /**
     * Adds up the finite entries that `count` runs of `terms` picks name, with an inversion a step.
     * @return false, with nothing written, if any addition is of points with equal x
     */
    virtual bool SumAlongChords(const uint64_t* entries,
                                const Pick* picks,
                                size_t terms,
                                size_t count,
                                uint64_t* const* sums) const = 0;

    /// Writes `count` affine sums, with no branch or address that depends on a pick until the end.
    virtual void SumSecretly(const SecretSums& task, size_t count, Point* sums) const = 0;

    /// As Group::FingerprintSums, for finite points. @return false if an offset has the centre's x
    virtual bool FingerprintSums(const uint64_t* centre,
                                 const uint64_t* offsets,
                                 size_t count,
                                 uint64_t* fingerprints) const = 0;

    /// @return the program that raises its input to the power (p + 1)/4
    virtual const FieldProgram& GetRootProgram() const = 0;
};

/// @name Each instruction set's lanes for a prime; null unless it is one of primes.h
/// @{
const Lanes* FindPlainLanes(const Scalar& p);
const Lanes* FindAvx2Lanes(const Scalar& p);
const Lanes* FindIfmaLanes(const Scalar& p);
/// @}

} // namespace ns3::ecc

#endif // EC_LANES_H
