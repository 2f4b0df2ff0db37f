// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"

#include "ns3/ec-error.h"
#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

bool
Algorithm::RunsOn(const Curve& curve) const
{
    return !needs.isMetBy || needs.isMetBy(curve);
}

unsigned
Algorithm::ChooseWindow(unsigned window) const
{
    if (window == 0)
    {
        return windows.usual;
    }
    if (window >= windows.least && window <= windows.most)
    {
        return window;
    }
    const std::string range = std::to_string(windows.least) + " to " + std::to_string(windows.most);
    throw InputError(name + " cannot run with that width; " +
                     (windows.most == 0 ? "it has no window, so expected 0"
                                        : "expected " + range + ", or 0 for its own"));
}

std::unique_ptr<TableMethod>
Algorithm::Make(const Curve& curve, MultiplierSettings settings) const
{
    if (!RunsOn(curve))
    {
        std::vector<std::string> suitable;
        for (const auto& other : Curve::List())
        {
            if (RunsOn(Curve::Find(other)))
            {
                suitable.push_back(other);
            }
        }
        throw InputError(name + " cannot run on " + Printable(curve.GetName()) + "; it needs " +
                         needs.description + ", such as " + Join(suitable));
    }
    settings.window = ChooseWindow(settings.window);
    auto method = factory(curve, settings);
    method->m_reduce = settings.reduce;
    return method;
}

} // namespace ns3::ecc
