// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_TOPOLOGY_H
#define EC_TOPOLOGY_H

#include "ns3/data-rate.h"
#include "ns3/ec-graph.h"
#include "ns3/error-model.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"

#include <map>
#include <set>

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-helpers
/// @{

/// What every link is like.
struct LinkSettings
{
    DataRate dataRate{5'000'000}; ///< In each direction
    Time delay{MilliSeconds(2)};  ///< One way
    double errorRate{0};          ///< The share of packets lost
    bool ipv6{false};             ///< Whether addresses are IPv6, and not IPv4
};

/// Nodes with IP stacks, joined by point-to-point links.
class EcTopology
{
  public:
    /// Creates the nodes and links, and gives each link its own subnet.
    explicit EcTopology(const EcGraph& graph, const LinkSettings& settings = {});

    /// @return the nodes, in the graph's order
    const NodeContainer& GetNodes() const;

    /// @return the two devices of each link, in the graph's order
    const NetDeviceContainer& GetDevices() const;

    /**
     * Installs static routes along a shortest path, and back. Throws InputError if too long.
     * @return the IP address at which `from` reaches `to`
     */
    Address Route(uint32_t from, uint32_t to);

    /// Fixes the streams of link loss and of the IP stacks.
    /// @return how many were assigned
    int64_t AssignStreams(int64_t stream);

  private:
    /// One end of a link.
    struct Port
    {
        uint32_t interface; ///< Its IP interface on the node
        Address address;    ///< Its IP address
    };

    /// Routes to the last node of a path, from every other.
    /// @return the last node's address
    Address RouteAlong(const std::vector<uint32_t>& path);

    EcGraph m_graph;                  ///< The shape
    bool m_ipv6;                      ///< Whether addresses are IPv6, and not IPv4
    NodeContainer m_nodes;            ///< In the graph's order
    NetDeviceContainer m_devices;     ///< Two for each link
    std::map<NodePair, Port> m_ports; ///< The first node's end of its link to the second
    std::set<std::pair<uint32_t, Address>> m_routes; ///< Each route's node and destination
    std::vector<Ptr<RateErrorModel>> m_losses;       ///< One for each device, if links lose packets
};

/// @}

} // namespace ns3::ecc

#endif // EC_TOPOLOGY_H
