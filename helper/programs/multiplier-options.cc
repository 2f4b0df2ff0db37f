// SPDX-License-Identifier: GPL-2.0-only

#include "multiplier-options.h"

namespace ns3::ecc
{

void
MultiplierOptions::Declare(Options& options)
{
    options.Add("curve", "secp256k1", "A curve's name");
    options.Add("algorithm", "m-ary", "One of " + Join(ListAlgorithms()));
    options.Add("coordinates", "jacobian", "One of " + Join(ListCoordinates()));
    options.Add("window", "0", "The window width; 0 for the algorithm's own");
}

MultiplierOptions::MultiplierOptions(const Options& options)
    : curve(options.Get("curve", Curve::Find)),
      algorithm(
          *options.Get("algorithm", [](const std::string& name) { return &FindAlgorithm(name); }))
{
    settings.coordinates = options.Get("coordinates", ParseCoordinates);
    settings.window = options.Get("window", [this](const std::string& text) {
        return ChooseWindow(algorithm, ParseWhole(text, 0, 64));
    });
    options.Get("algorithm",
                [this](const std::string& name) { MakeMultiplier(name, curve, settings); });
}

} // namespace ns3::ecc
