// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-curve.h"

#include "../support/text.h"
#include "catalogue.h"
#include "group-factory.h"

#include "ns3/ec-error.h"
#include "ns3/ec-group.h"

#include <map>
#include <mutex>
#include <tuple>

namespace ns3::ecc
{

/// What the copies of a curve share.
struct Curve::Data
{
    CurveParameters parameters; ///< As given
    unsigned bits;              ///< Of a field element
    GroupFactory makeGroup;     ///< For the fastest field that serves the modulus
    Point generator;            ///< In that field's representation
};

const std::vector<std::string>&
ListCoordinates()
{
    static const std::vector<std::string> names{"jacobian", "affine"};
    return names;
}

Coordinates
ParseCoordinates(const std::string& name)
{
    return static_cast<Coordinates>(ParseChoice(name, ListCoordinates()));
}

Curve::Curve(const CurveParameters& parameters)
{
    auto data = std::make_shared<Data>();
    data->parameters = parameters;
    data->bits = parameters.modulus.GetBitLength();
    data->makeGroup = ChooseGroupFactory(parameters);
    m_data = data;
    data->generator = MakeGroup()->FromAffine({parameters.gx, parameters.gy});
}

Curve
Curve::Find(const std::string& name)
{
    static std::mutex mutex;
    static std::map<std::string, Curve> found;
    const std::lock_guard lock(mutex);
    const std::string key = ToLower(Trim(name));
    if (const auto known = found.find(key); known != found.end())
    {
        return known->second;
    }
    if (const auto parameters = LookUpCurve(key))
    {
        return found.emplace(key, Curve(*parameters)).first->second;
    }
    throw InputError("expected one of " + Join(List()) +
                     ", or another prime curve that OpenSSL names");
}

std::vector<std::string>
Curve::List()
{
    return ListCatalogue();
}

const CurveParameters&
Curve::GetParameters() const
{
    return m_data->parameters;
}

const std::string&
Curve::GetName() const
{
    return m_data->parameters.name;
}

const Scalar&
Curve::GetOrder() const
{
    return m_data->parameters.order;
}

unsigned
Curve::GetBits() const
{
    return m_data->bits;
}

size_t
Curve::GetFieldBytes() const
{
    return (m_data->bits + 7) / 8;
}

const Point&
Curve::GetGenerator() const
{
    return m_data->generator;
}

std::unique_ptr<Group>
Curve::MakeGroup(Coordinates coordinates) const
{
    return m_data->makeGroup(*this, coordinates);
}

bool
Curve::operator==(const Curve& other) const
{
    const auto values = [](const CurveParameters& c) {
        return std::tie(c.modulus, c.a, c.b, c.gx, c.gy, c.order);
    };
    return m_data == other.m_data || values(GetParameters()) == values(other.GetParameters());
}

bool
Curve::operator!=(const Curve& other) const
{
    return !(*this == other);
}

} // namespace ns3::ecc
