// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SENSOR_NETWORK_H
#define EC_SENSOR_NETWORK_H

#include "transceiver.h"

#include "ns3/ipv6-interface-container.h"

#include <set>

namespace ns3::ecc
{

/// Nodes that stand still and talk by radio, over IPv6, with fixed routes of the fewest hops.
class SensorNetwork : public ScenarioNetwork
{
  public:
    std::vector<Setting> ListSettings() const override;
    std::map<std::string, std::string> ListDefaults() const override;
    NetworkLayout Build(const SettingValues& values) override;
    std::optional<Address> Route(uint32_t from, uint32_t to) override;
    std::vector<uint32_t> FindPath(uint32_t from, uint32_t to) const override;
    int64_t AssignStreams(int64_t stream) override;

  private:
    /// Creates the nodes at their positions, with IPv6.
    void CreateNodes(const std::vector<Vector>& positions);

    /// Fills in who sends to whom.
    void ChooseFlows(const std::string& pattern, NetworkLayout& layout);

    /// Routes packets one way, and has every node after the first listen.
    void AddRoutes(uint32_t from, uint32_t to);

    /// @return the global address of the node at a position
    Ipv6Address GetAddress(uint32_t node) const;

    NodeContainer m_nodes;                        ///< By position
    std::vector<Ptr<Transceiver>> m_transceivers; ///< Likewise
    Ipv6InterfaceContainer m_interfaces;          ///< Likewise
    std::optional<EcGraph> m_graph;               ///< Who hears whom well
    std::set<NodePair> m_routed; ///< Nodes, each with a destination that it has a route to
    bool m_answers{false};       ///< Whether a flow's receiver answers, as TCP does
};

} // namespace ns3::ecc

#endif // EC_SENSOR_NETWORK_H
