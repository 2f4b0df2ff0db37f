// SPDX-License-Identifier: GPL-2.0-only

// A file of positions is refused in one line, or all its coordinates are finite.

#include "../../programs/sensors/positions.h"

#include "require.h"

#include <cmath>

using namespace ns3::ecc;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    if (const auto positions = Try([&] { return ParsePositions({data, data + size}); }))
    {
        for (const ns3::Vector& position : *positions)
        {
            Require(std::isfinite(position.x + position.y + position.z), "a position is finite");
        }
    }
    return 0;
}
