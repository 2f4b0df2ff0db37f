// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-workload.h"

#include "../support/text.h"

#include "ns3/ec-error.h"
#include "ns3/ec-scheme.h"

namespace ns3::ecc
{

std::vector<uint32_t>
Workload::ParseSizes(const std::string& list)
{
    std::vector<uint32_t> sizes;
    for (const auto& size : Split(list, ','))
    {
        // Whoever writes "1,000" means a thousand, not the two sizes 1 and 0.
        if (size.size() == 3 && size[0] == '0' && size[1] != '.')
        {
            throw InputError("expected sizes without leading zeros or thousands separators");
        }
        sizes.push_back(ParseWhole(size, 0, MAX_MESSAGE_BYTES));
    }
    return sizes;
}

std::string
Workload::FormatSizes() const
{
    std::string list;
    for (const uint32_t size : sizes)
    {
        list += (list.empty() ? "" : ",") + std::to_string(size);
    }
    return list;
}

uint64_t
Workload::CountMultiplications(const SchemeEntry& entry, const Scheme& scheme) const
{
    const Workload multiplying{entry.oncePerFlow ? std::min(messages, 1U) : messages, sizes};
    return multiplying.Sum([&](uint32_t size) { return scheme.CountMultiplications(size); });
}

} // namespace ns3::ecc
