// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SUM_TREE_H
#define EC_SUM_TREE_H

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-traffic
/// @{

/// The tree along which readings travel. Its root is the sink, and every other node is a meter.
/// Nodes are named by their ids.
class SumTree
{
  public:
    /// A node and the meters whose readings pass through it. These are consecutive in GetMeters.
    struct Branch
    {
        uint32_t parent;                  ///< Where its sums go; the sink is its own parent
        std::vector<uint32_t> children{}; ///< In the order of their ids
        size_t first{0};                  ///< Its first meter's index; a meter leads its own branch
        size_t meters{0};                 ///< The number of its meters
        unsigned height{0};               ///< The hops from its farthest meter
    };

    /// Takes each meter's parent. Throws InputError unless all of them lead to one sink.
    explicit SumTree(const std::map<uint32_t, uint32_t>& parents);

    /// @return the node that has no parent
    uint32_t GetSink() const;

    /// @return the meters, depth first, each before its children
    const std::vector<uint32_t>& GetMeters() const;

    /// @return a node's branch, or null if it is not in the tree
    const Branch* Find(uint32_t node) const;

    /// @return the most children that any node has
    size_t GetWidestFan() const;

    /// @return the bits that the sum of all meters' signed readings needs, if each has `valueBits`
    unsigned GetSumBits(unsigned valueBits) const;

  private:
    uint32_t m_sink{0};                    ///< The root
    std::vector<uint32_t> m_meters;        ///< Depth first
    std::map<uint32_t, Branch> m_branches; ///< By node
    size_t m_widestFan{0};                 ///< The most children of one node
};

/// @}

} // namespace ns3::ecc

#endif // EC_SUM_TREE_H
