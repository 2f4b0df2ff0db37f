// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-key-directory.h"

#include "ns3/ec-error.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/node-list.h"
#include "ns3/node.h"
#include "ns3/simulation-singleton.h"

namespace ns3::ecc
{

bool
EcKeyDirectory::HasAddress(uint32_t nodeId, const Address& ip)
{
    const Ptr<Node> node = NodeList::GetNode(nodeId);
    if (Ipv4Address::IsMatchingType(ip))
    {
        const auto ipv4 = node->GetObject<Ipv4>();
        return ipv4 && ipv4->GetInterfaceForAddress(Ipv4Address::ConvertFrom(ip)) > 0;
    }
    const auto ipv6 = node->GetObject<Ipv6>();
    return ipv6 && ipv6->GetInterfaceForAddress(Ipv6Address::ConvertFrom(ip)) > 0;
}

EcKeyDirectory&
EcKeyDirectory::Get()
{
    return *SimulationSingleton<EcKeyDirectory>::Get();
}

ContactId
EcKeyDirectory::Publish(std::function<Contact()> contact)
{
    m_entries.push_back({std::move(contact), {}});
    return static_cast<ContactId>(m_entries.size() - 1);
}

Contact
EcKeyDirectory::Read(ContactId id) const
{
    return m_entries.at(static_cast<size_t>(id)).contact();
}

std::optional<ContactId>
EcKeyDirectory::Find(const Address& ip, uint16_t port) const
{
    for (size_t i = m_entries.size(); i-- > 0;)
    {
        if (const Contact contact = m_entries[i].contact();
            contact.port == port && HasAddress(contact.node, ip))
        {
            return static_cast<ContactId>(i);
        }
    }
    return std::nullopt;
}

void
EcKeyDirectory::AddFlow(ContactId sender, ContactId receiver)
{
    const uint32_t from = Read(sender).node;
    const uint32_t to = Read(receiver).node;
    if (from == to)
    {
        throw InputError("a flow needs two different nodes");
    }
    if (!m_entries[static_cast<size_t>(receiver)].senders.emplace(from, sender).second)
    {
        throw InputError("there is a flow from node " + std::to_string(from) + " to node " +
                         std::to_string(to) +
                         " already; a second one needs another endpoint there, on another Port");
    }
}

const std::map<uint32_t, ContactId>&
EcKeyDirectory::GetSenders(ContactId receiver) const
{
    return m_entries.at(static_cast<size_t>(receiver)).senders;
}

void
EcKeyDirectory::AddBroadcaster(ContactId sender)
{
    const uint32_t node = Read(sender).node;
    for (auto [known, end] = m_broadcasters.equal_range(node); known != end; ++known)
    {
        if (known->second == sender)
        {
            throw InputError("an endpoint has at most one broadcast flow");
        }
    }
    m_broadcasters.emplace(node, sender);
}

const std::multimap<uint32_t, ContactId>&
EcKeyDirectory::GetBroadcasters() const
{
    return m_broadcasters;
}

} // namespace ns3::ecc
