// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_MULTIPLIER_H
#define EC_MULTIPLIER_H

#include "ns3/ec-group.h"
#include "ns3/ec-recoding.h"

#include <functional>

namespace ns3::ecc
{

/**
 * A way to compute kP, in two steps that are priced apart: prepare for a base P, then multiply.
 * To add an algorithm, override DoPrepare and DoMultiply, and call RegisterAlgorithm.
 *
 * Multiplying changes nothing in the object, so nodes and threads can share a prepared multiplier,
 * each with its own Group. Results may be projective: the caller normalises them, many at once.
 */
class Multiplier
{
  public:
    virtual ~Multiplier() = default;

    /// Forgets any earlier base, and prepares for `expected` multiplications (Wu's Q) of this one.
    void Prepare(Group& group, const Point& base, uint64_t expected = 1);

    /// @return kP, with k taken modulo n
    Point Multiply(Group& group, const Scalar& k) const;

    /// @return kP for each scalar, taken modulo n
    std::vector<Point> MultiplyAll(Group& group, std::vector<Scalar> scalars) const;

    /// @return the number of precomputed points that are held; P alone is no table
    virtual size_t GetTablePoints() const;

  protected:
    /// Prepares for a base that is affine or O, and whose order divides n; expected >= 1.
    virtual void DoPrepare(Group& group, const Point& base, uint64_t expected) = 0;

    /// @return kP, for 0 <= k < n
    virtual Point DoMultiply(Group& group, const Scalar& k) const = 0;

    /// @return kP for each 0 <= k < n; by default, one after another
    virtual std::vector<Point> DoMultiplyAll(Group& group,
                                             const std::vector<Scalar>& scalars) const;

  private:
    /// Throws unless Prepare has been called.
    void CheckPrepared() const;

    bool m_prepared{false}; ///< Whether there is a base
};

/// @return the reported size of a table: two coordinates for each point
uint64_t GetTableBytes(const Curve& curve, uint64_t points);

/// How to run an algorithm.
struct MultiplierSettings
{
    Coordinates coordinates{Coordinates::JACOBIAN}; ///< Of the groups that will be passed to it
    unsigned window{0};                             ///< 0 for the algorithm's own
};

/// The window widths that an algorithm takes; all 0 if it has no window.
struct WindowRange
{
    unsigned least{0}; ///< The narrowest
    unsigned usual{0}; ///< Used when none is asked for
    unsigned most{0};  ///< The widest
};

/// An entry of the registry.
struct Algorithm
{
    /// Lower-case letters, digits and hyphens
    std::string name;

    /// Makes a multiplier. The settings' window is within `windows`.
    std::function<std::unique_ptr<Multiplier>(const Curve&, const MultiplierSettings&)> make;

    /// The widths that it takes
    WindowRange windows{};

    /// Whether all of its arithmetic goes through the Group, so that a device can price it
    bool counted{true};
};

/// Adds an algorithm under a new name, for attributes, programs and tests alike. Throws InputError.
void RegisterAlgorithm(const Algorithm& algorithm);

/// Registers a default-constructible multiplier that has no window and runs on every curve.
template <class T>
void
RegisterMultiplier(const std::string& name)
{
    RegisterAlgorithm(
        {name, [](const Curve&, const MultiplierSettings&) { return std::make_unique<T>(); }});
}

/// @return the registered names, the built-in ones first
std::vector<std::string> ListAlgorithms();

/// @return the entry of this name, in any letter case. Throws InputError.
const Algorithm& FindAlgorithm(const std::string& name);

/// @return the width that an algorithm will use when asked for `window`. Throws InputError.
unsigned ChooseWindow(const Algorithm& algorithm, unsigned window);

/// @return a multiplier that is not yet prepared. Throws InputError if it cannot run as asked.
std::unique_ptr<Multiplier> MakeMultiplier(const std::string& name,
                                           const Curve& curve,
                                           MultiplierSettings settings = {});

/// A product that a multiplier got wrong.
struct MultiplierFailure
{
    Scalar k;             ///< The smallest failing scalar that was tried
    std::string base;     ///< In SEC 1 hex
    std::string expected; ///< OpenSSL's point
    std::string actual;   ///< The multiplier's point
};

/**
 * The battery that every built-in algorithm passes: small, edge and random scalars, singly and in a
 * batch, on several bases in turn with one object, against OpenSSL.
 * @return the first failure, if any
 */
std::optional<MultiplierFailure> CheckMultiplier(const std::string& name,
                                                 const Curve& curve,
                                                 const MultiplierSettings& settings = {});

} // namespace ns3::ecc

#endif // EC_MULTIPLIER_H
