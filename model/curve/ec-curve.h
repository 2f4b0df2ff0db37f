// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CURVE_H
#define EC_CURVE_H

#include "ns3/ec-point.h"

#include <memory>
#include <optional>

namespace ns3::ecc
{

class Group;

/// @addtogroup ec-elgamal-curves
/// @{

/// The coordinate system in which a Group computes.
enum class Coordinates
{
    JACOBIAN,         ///< No inversion until a point is normalised; Lopez-Dahab on binary curves
    AFFINE,           ///< One inversion in each addition and doubling
    AFFINE_COMPOSITE, ///< Affine, with one inversion for a step such as 2P + Q; prime curves only
    BATCH_AFFINE,     ///< Affine, with each inversion shared by a batch of multiplications
};

/// @return the names of the coordinate systems, in the order of the enumeration
const std::vector<std::string>& ListCoordinates();

/// @return the coordinate system of this name. Throws InputError.
Coordinates ParseCoordinates(const std::string& name);

/// A curve and its generator G. The curve is y^2 = x^3 + ax + b over F_p, or
/// y^2 + xy = x^3 + ax^2 + 1 over GF(2^m).
struct CurveParameters
{
    std::string name;   ///< As it appears in results
    Scalar modulus;     ///< p, or the reduction polynomial of GF(2^m)
    Scalar a;           ///< The coefficient a, an element of the field
    Scalar b;           ///< The coefficient b, an element of the field
    Scalar gx;          ///< G's x
    Scalar gy;          ///< G's y
    Scalar order;       ///< n, the order of G
    Scalar cofactor;    ///< The number of points, divided by n; 0 to have it worked out
    bool binary{false}; ///< Whether the field is GF(2^m)
};

/// The constants of the map phi(x, y) = (beta * x, y) on a curve with a = 0. For each point P of
/// G's subgroup, phi(P) = lambda * P.
struct CubeRootOfUnity
{
    Scalar beta;   ///< The smaller root of X^2 + X + 1 mod p
    Scalar lambda; ///< The root mod n that goes with it
};

/// An elliptic curve. It never changes, and copies are cheap.
class Curve
{
  public:
    /// @return the curve with this name or alias, or else the one in the file at this path. Throws
    ///         InputError.
    static Curve Find(const std::string& nameOrPath);

    /// @return a prime curve of your own. Throws InputError, with the reason, unless it is sound.
    static Curve FromParameters(const CurveParameters& parameters);

    /// @return the names of the catalogue's curves
    static std::vector<std::string> List();

    /// @return the parameters
    const CurveParameters& GetParameters() const;

    /// @return the usual name, whichever alias found the curve
    const std::string& GetName() const;

    /// @return n, the order of G
    const Scalar& GetOrder() const;

    /// @return the size of a field element in bits
    unsigned GetBits() const;

    /// @return the size of a field element in bytes
    size_t GetFieldBytes() const;

    /// @return G, affine
    const Point& GetGenerator() const;

    /// @return whether n is prime
    bool HasPrimeOrder() const;

    /// @return the constants of phi, if the curve has that endomorphism
    const std::optional<CubeRootOfUnity>& GetCubeRootOfUnity() const;

    /// @return the group law for one job, with its counts at zero. Throws InputError.
    std::unique_ptr<Group> MakeGroup(Coordinates coordinates = Coordinates::JACOBIAN) const;

    /// @return whether the parameters are equal, whatever the names
    bool operator==(const Curve& other) const;

    /// @return whether the parameters differ
    bool operator!=(const Curve& other) const;

  private:
    /// Takes parameters that are known to be sound.
    explicit Curve(const CurveParameters& parameters);

    struct Data;
    std::shared_ptr<const Data> m_data; ///< Shared by copies
};

/// @}

} // namespace ns3::ecc

#endif // EC_CURVE_H
