// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TOPOLOGY_H
#define EC_TOPOLOGY_H

#include "ns3/data-rate.h"
#include "ns3/error-model.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"

#include <map>
#include <set>

namespace ns3::ecc
{

/// Two nodes by their positions: the ends of a link, or a flow's sender and receiver.
using NodePair = std::pair<uint32_t, uint32_t>;

/// Which nodes are linked.
class EcGraph
{
  public:
    /// The most nodes in a graph; a mesh has at most 100.
    static constexpr uint32_t MAX_NODES = 2000;

    /// @return the names of the shapes
    static const std::vector<std::string>& ListShapes();

    /// Makes a chain, a star whose hub is the last node, a ring or a mesh. Throws InputError.
    EcGraph(const std::string& shape, uint32_t nodes);

    /// @return the number of nodes
    uint32_t GetNodeCount() const;

    /// @return each link once
    const std::vector<NodePair>& GetLinks() const;

    /// @return the nodes of a shortest path, both ends included. Throws InputError if it is too
    /// long.
    std::vector<uint32_t> FindPath(uint32_t from, uint32_t to) const;

    /**
     * @return the flows for "end-to-end", "to-sink", "neighbours" (both ways on each link),
     *         "all-pairs", or a list such as "0:4,4:0". Throws InputError.
     */
    std::vector<NodePair> ParseFlows(const std::string& pattern) const;

  private:
    /// Adds a link.
    void Link(uint32_t a, uint32_t b);

    std::vector<NodePair> m_links;                   ///< In order of creation
    std::vector<std::vector<uint32_t>> m_neighbours; ///< Of each node
};

/// What every link is like.
struct LinkSettings
{
    DataRate dataRate{5'000'000}; ///< In each direction
    Time delay{MilliSeconds(2)};  ///< One way
    double errorRate{0};          ///< The share of packets lost
    bool ipv6{false};             ///< Otherwise IPv4
};

/// Nodes with IP stacks, joined by point-to-point links.
class EcTopology
{
  public:
    /// The most links that an IP packet can cross.
    static constexpr uint32_t MAX_HOPS = 255;

    /// Creates the nodes and links, and gives each link its own subnet.
    explicit EcTopology(const EcGraph& graph, const LinkSettings& settings = {});

    /// @return the nodes, in the graph's order
    const NodeContainer& GetNodes() const;

    /// @return the two devices of each link, in the graph's order
    const NetDeviceContainer& GetDevices() const;

    /**
     * Installs static routes along a shortest path, and back. Throws InputError beyond MAX_HOPS.
     * @return the IP address at which `from` reaches `to`
     */
    Address Route(uint32_t from, uint32_t to);

    /// Fixes the streams of link loss and of the IP stacks. @return how many were assigned
    int64_t AssignStreams(int64_t stream);

  private:
    /// One end of a link.
    struct Port
    {
        uint32_t interface; ///< Its IP interface on the node
        Address address;    ///< Its IP address
    };

    /// Routes to the last node of a path, from every other. @return its address
    Address RouteAlong(const std::vector<uint32_t>& path);

    EcGraph m_graph;                  ///< The shape
    bool m_ipv6;                      ///< Otherwise IPv4
    NodeContainer m_nodes;            ///< In the graph's order
    NetDeviceContainer m_devices;     ///< Two for each link
    std::map<NodePair, Port> m_ports; ///< The first node's end of its link to the second
    std::set<std::pair<uint32_t, Address>> m_routes; ///< Who has a route to where
    std::vector<Ptr<RateErrorModel>> m_losses;       ///< One for each device, if links lose packets
};

} // namespace ns3::ecc

#endif // EC_TOPOLOGY_H
