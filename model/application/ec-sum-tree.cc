// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-sum-tree.h"

#include "ns3/ec-error.h"

#include <algorithm>

namespace ns3::ecc
{

SumTree::SumTree(const std::map<uint32_t, uint32_t>& parents)
{
    for (const auto& [meter, parent] : parents)
    {
        m_branches.emplace(meter, Branch{parent});
    }
    for (const auto& [meter, parent] : parents)
    {
        const auto [branch, isSink] = m_branches.emplace(parent, Branch{parent});
        m_sink = isSink ? parent : m_sink;
        branch->second.children.push_back(meter);
        m_widestFan = std::max(m_widestFan, branch->second.children.size());
    }
    // A meter on a cycle is never reached from the sink.
    std::vector<uint32_t> stack;
    if (m_branches.size() == parents.size() + 1)
    {
        stack.push_back(m_sink);
    }
    while (!stack.empty())
    {
        const uint32_t node = stack.back();
        stack.pop_back();
        Branch& branch = m_branches.at(node);
        branch.first = m_meters.size();
        if (node != m_sink)
        {
            m_meters.push_back(node);
        }
        stack.insert(stack.end(), branch.children.rbegin(), branch.children.rend());
    }
    if (m_meters.empty() || m_meters.size() != parents.size())
    {
        throw InputError("a sum needs at least one meter, and all must lead to one sink");
    }
    for (auto meter = m_meters.rbegin(); meter != m_meters.rend(); ++meter)
    {
        Branch& branch = m_branches.at(*meter);
        Branch& parent = m_branches.at(branch.parent);
        parent.meters += ++branch.meters;
        parent.height = std::max(parent.height, branch.height + 1);
    }
}

uint32_t
SumTree::GetSink() const
{
    return m_sink;
}

const std::vector<uint32_t>&
SumTree::GetMeters() const
{
    return m_meters;
}

const SumTree::Branch*
SumTree::Find(uint32_t node) const
{
    const auto found = m_branches.find(node);
    return found == m_branches.end() ? nullptr : &found->second;
}

size_t
SumTree::GetWidestFan() const
{
    return m_widestFan;
}

unsigned
SumTree::GetSumBits(unsigned valueBits) const
{
    unsigned carries = 0;
    while (size_t{1} << carries < m_meters.size())
    {
        ++carries;
    }
    return valueBits + carries;
}

} // namespace ns3::ecc
