// SPDX-License-Identifier: GPL-2.0-only

#include "tunnel-route.h"

#include "ns3/ec-error.h"
#include "ns3/ipv4-list-routing.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-static-routing.h"
#include "ns3/node.h"
#include "ns3/output-stream-wrapper.h"

namespace ns3::ecc
{

namespace
{

/// A routing protocol that forwards nothing. RouteInput's parameters differ between releases.
template <class RouteInputType>
class WithoutForwarding;

template <class... Parameters>
class WithoutForwarding<bool (Ipv4RoutingProtocol::*)(Parameters...)> : public Ipv4RoutingProtocol
{
  public:
    bool RouteInput(Parameters... /* parameters */) override
    {
        return false;
    }
};

/// One route for a node's own packets. Ipv4StaticRouting would add one for each of its subnets.
class TunnelRoute : public WithoutForwarding<decltype(&Ipv4RoutingProtocol::RouteInput)>
{
  public:
    TunnelRoute(Ptr<NetDevice> device, Ipv4Address near, Ipv4Address far)
        : m_route(Create<Ipv4Route>())
    {
        m_route->SetOutputDevice(device);
        m_route->SetSource(near);
        m_route->SetDestination(far);
        m_route->SetGateway(Ipv4Address::GetZero());
    }

    Ptr<Ipv4Route> RouteOutput(Ptr<Packet> /* packet */,
                               const Ipv4Header& header,
                               Ptr<NetDevice> /* device */,
                               Socket::SocketErrno& /* error */) override
    {
        return header.GetDestination() == m_route->GetDestination() ? m_route : nullptr;
    }

    void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit /* unit */) const override
    {
        *stream->GetStream() << "Encrypted tunnel to " << m_route->GetDestination() << "\n\n";
    }

    void NotifyInterfaceUp(uint32_t /* interface */) override
    {
    }

    void NotifyInterfaceDown(uint32_t /* interface */) override
    {
    }

    void NotifyAddAddress(uint32_t /* interface */, Ipv4InterfaceAddress /* address */) override
    {
    }

    void NotifyRemoveAddress(uint32_t /* interface */, Ipv4InterfaceAddress /* address */) override
    {
    }

    void SetIpv4(Ptr<Ipv4> /* ipv4 */) override
    {
    }

  private:
    Ptr<Ipv4Route> m_route; ///< To the far end
};

} // namespace

void
CheckTunnelRouting(Ptr<Node> node)
{
    const auto routing = node->GetObject<Ipv4>()->GetRoutingProtocol();
    if (!DynamicCast<Ipv4ListRouting>(routing) && !DynamicCast<Ipv4StaticRouting>(routing))
    {
        throw ConflictError("a tunnel cannot run on node " + std::to_string(node->GetId()) +
                            ", whose routing protocol could bypass it; add that protocol to an "
                            "Ipv4ListRoutingHelper, and give the list to SetRoutingHelper");
    }
}

void
PinTunnelRoutes(const Ipv4InterfaceContainer& ends)
{
    for (const uint32_t i : {0, 1})
    {
        // A node with static routing alone needs nothing: it already routes the tunnel's subnet.
        const auto [ipv4, interface] = ends.Get(i);
        if (const auto list = DynamicCast<Ipv4ListRouting>(ipv4->GetRoutingProtocol()))
        {
            list->AddRoutingProtocol(CreateObject<TunnelRoute>(ipv4->GetNetDevice(interface),
                                                               ends.GetAddress(i),
                                                               ends.GetAddress(1 - i)),
                                     INT16_MAX);
        }
    }
}

} // namespace ns3::ecc
