// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ENDPOINT_HELPER_H
#define EC_ENDPOINT_HELPER_H

#include "ns3/ec-device-helper.h"
#include "ns3/ec-tunnel-device.h"
#include "ns3/ipv4-interface-container.h"
#include "ns3/ipv6-interface-container.h"
#include "ns3/net-device-container.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-helpers
/// @{

/// Gives nodes that have IP an EcEndpoint, which opens when the simulation starts.
class EcEndpointHelper : public EcHelperBase
{
  public:
    EcEndpointHelper();

    /// @return a new endpoint on the node. Each endpoint of a node needs its own Port. Throws
    ///         InputError.
    Ptr<EcEndpoint> Install(Ptr<Node> node) const;

    /// Adds a flow to the recipient's first IPv4, or else global IPv6, address.
    /// @return the flow's number
    static size_t AddFlow(Ptr<EcEndpoint> sender, Ptr<EcEndpoint> recipient);
};

/**
 * Joins two nodes with an encrypted tunnel, which existing applications use by its addresses. Its
 * endpoints run over UDP without pacing, on a free port, and up to 100 packets may wait for each
 * processor, unless SetAttribute says otherwise.
 */
class EcTunnelHelper : public EcHelperBase
{
  public:
    EcTunnelHelper();

    /**
     * Installs a tunnel between the nodes' first IP addresses. Throws InputError.
     * @param a one end
     * @param b the other
     * @param network the first of four IPv4 addresses that are not in use
     * @return the addresses of a and b inside the tunnel
     */
    Ipv4InterfaceContainer Install(Ptr<Node> a, Ptr<Node> b, Ipv4Address network) const;

    /// Like Install, with IPv6 addresses of a 64-bit prefix inside the tunnel. Each end's global
    /// address has the index 1.
    Ipv6InterfaceContainer Install6(Ptr<Node> a, Ptr<Node> b, Ipv6Address network) const;

    /// @return the two devices of a tunnel between given IP addresses, with no addresses inside yet
    NetDeviceContainer InstallDevices(Ptr<Node> a,
                                      const Address& ipOfA,
                                      Ptr<Node> b,
                                      const Address& ipOfB) const;

    /// Fixes the streams of all tunnel devices on these nodes.
    /// @return how many were assigned
    static int64_t AssignStreams(const NodeContainer& nodes, int64_t stream);
};

/// @}

} // namespace ns3::ecc

#endif // EC_ENDPOINT_HELPER_H
