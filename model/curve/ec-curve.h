// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CURVE_H
#define EC_CURVE_H

#include "ns3/ec-point.h"

#include <memory>
#include <optional>

namespace ns3::ecc
{

class Group;

/// The coordinate system in which a Group computes.
enum class Coordinates
{
    JACOBIAN, ///< x = X/Z^2, y = Y/Z^3: no inversion until a point is normalised
    AFFINE,   ///< One inversion in each addition and doubling
};

/// @return the names of the coordinate systems, in the order of the enumeration
const std::vector<std::string>& ListCoordinates();

/// @return the coordinate system of this name. Throws InputError.
Coordinates ParseCoordinates(const std::string& name);

/// The curve y^2 = x^3 + ax + b over F_p, with a generator G.
struct CurveParameters
{
    std::string name; ///< As it appears in results
    Scalar modulus;   ///< p
    Scalar a;         ///< Below p
    Scalar b;         ///< Below p
    Scalar gx;        ///< G's x
    Scalar gy;        ///< G's y
    Scalar order;     ///< n, the order of G
    Scalar cofactor;  ///< The number of points on the curve, divided by n
};

/// An elliptic curve. It never changes, and copies are cheap.
class Curve
{
  public:
    /// @return the curve with this name or alias, in any letter case. Throws InputError.
    static Curve Find(const std::string& name);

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

    /// @return the group law for one job, with its counts at zero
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

} // namespace ns3::ecc

#endif // EC_CURVE_H
