// SPDX-License-Identifier: GPL-2.0-only

#include "loss-finder.h"

#include "../model/transport/message-tag.h"

#include "ns3/arp-cache.h"
#include "ns3/arp-l3-protocol.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/node-list.h"
#include "ns3/queue-disc.h"
#include "ns3/simulator.h"
#include "ns3/traffic-control-layer.h"

#include <algorithm>

namespace ns3::ecc
{

namespace
{

/// How long a datagram is taken to live at most, as in RFC 9293.
constexpr double LIFETIME_SECONDS = 120;

void
OnDrop(Ptr<LossFinder> finder, LossCause cause, Ptr<const Packet> packet)
{
    finder->NoteDrop(cause, packet);
}

void
OnQueueDiscDrop(Ptr<LossFinder> finder, Ptr<const QueueDiscItem> item)
{
    finder->NoteDrop(LossCause::FULL_QUEUE, item->GetPacket());
}

template <class Header, class Protocol, class Ip>
void
OnIpDrop(Ptr<LossFinder> finder,
         const Header& /* header */,
         Ptr<const Packet> packet,
         typename Protocol::DropReason /* reason */,
         Ptr<Ip> ip,
         uint32_t /* interface */)
{
    const auto processor = ip->template GetObject<EcProcessor>();
    finder->NoteDrop(processor && processor->IsHalted() ? LossCause::NODE_STOPPED
                                                        : LossCause::OTHERWISE,
                     packet);
}

void
WatchNode(Ptr<LossFinder> finder, Ptr<Node> node)
{
    const auto onQueueDrop = MakeBoundCallback(&OnDrop, finder, LossCause::FULL_QUEUE);
    const auto trafficControl = node->GetObject<TrafficControlLayer>();
    for (uint32_t i = 0; i < node->GetNDevices(); ++i)
    {
        // A kind of device that lacks one of these sources is passed over.
        const Ptr<NetDevice> device = node->GetDevice(i);
        device->TraceConnectWithoutContext(
            "PhyRxDrop",
            MakeBoundCallback(&OnDrop, finder, LossCause::LINK_ERROR));
        device->TraceConnectWithoutContext("MacTxDrop", onQueueDrop);
        if (const auto queue =
                trafficControl ? trafficControl->GetRootQueueDiscOnDevice(device) : nullptr)
        {
            queue->TraceConnectWithoutContext("Drop", MakeBoundCallback(&OnQueueDiscDrop, finder));
        }
    }
    if (trafficControl)
    {
        trafficControl->TraceConnectWithoutContext("TcDrop", onQueueDrop);
    }
    if (const auto arp = node->GetObject<ArpL3Protocol>())
    {
        arp->TraceConnectWithoutContext("Drop", onQueueDrop);
    }
    if (const auto ipv4 = node->GetObject<Ipv4L3Protocol>())
    {
        ipv4->TraceConnectWithoutContext(
            "Drop",
            MakeBoundCallback(&OnIpDrop<Ipv4Header, Ipv4L3Protocol, Ipv4>, finder));
    }
    if (const auto ipv6 = node->GetObject<Ipv6L3Protocol>())
    {
        ipv6->TraceConnectWithoutContext(
            "Drop",
            MakeBoundCallback(&OnIpDrop<Ipv6Header, Ipv6L3Protocol, Ipv6>, finder));
    }
}

/// @return the time under a key; Time::Max() if there is none
template <class Key>
Time
TimeOf(const std::map<Key, Time>& times, const Key& key)
{
    const auto found = times.find(key);
    return found == times.end() ? Time::Max() : found->second;
}

} // namespace

Ptr<LossFinder>
LossFinder::WatchNetwork()
{
    const auto finder = Create<LossFinder>();
    std::for_each(NodeList::Begin(), NodeList::End(), [&](Ptr<Node> node) {
        WatchNode(finder, node);
    });
    return finder;
}

void
LossFinder::SetPathFinder(EcCollector::PathFinder findPath)
{
    m_findPath = std::move(findPath);
}

void
LossFinder::BlameLinks()
{
    m_silentCause = LossCause::LINK_ERROR;
}

void
LossFinder::NoteDrop(LossCause cause, Ptr<const Packet> packet)
{
    if (MessageTag tag; packet->PeekPacketTag(tag))
    {
        m_drops.emplace(KeyOf(tag.id), cause);
    }
}

void
LossFinder::NoteSending(uint32_t node)
{
    m_lastSent[node] = Simulator::Now();
}

void
LossFinder::NoteArrival(const MessageId& id)
{
    uint32_t& latest = m_latestArrival[{id.sender, id.receiver}];
    latest = std::max(latest, id.sequence);
}

void
LossFinder::NoteFailure(uint32_t sender, uint32_t receiver)
{
    m_failures.emplace(Ends(sender, receiver), Simulator::Now());
}

void
LossFinder::NoteOpen(uint32_t node, bool open)
{
    if (open)
    {
        m_opened[node] = Simulator::Now();
    }
    else
    {
        m_closed.emplace(node, Simulator::Now());
    }
}

void
LossFinder::NoteHalt(uint32_t node)
{
    m_halted.emplace(node, Simulator::Now());
}

LossCause
LossFinder::Explain(const MessageRecord& message, bool overStream) const
{
    const Ends ends(message.id.sender, message.id.receiver);
    if (const auto drop = m_drops.find(KeyOf(message.id));
        !overStream && !message.received && drop != m_drops.end())
    {
        return drop->second;
    }
    if (message.received)
    {
        const Time stop = std::min(TimeOf(m_halted, ends.second), TimeOf(m_closed, ends.second));
        return stop < Time::Max() ? LossCause::NODE_STOPPED : LossCause::OTHERWISE;
    }
    const Time failed = overStream ? TimeOf(m_failures, ends) : Time::Max();
    const Time left = overStream ? failed : message.encrypted.value_or(Time::Max());
    const auto opened = m_opened.find(ends.second);
    if (opened != m_opened.end() && left < opened->second)
    {
        return LossCause::NODE_STOPPED; // the receiver had not started
    }
    const Time stop = FindFirstStop(ends);
    if (stop < Time::Max() && stop <= failed && (overStream || !WasLostBefore(message, stop)))
    {
        return LossCause::NODE_STOPPED;
    }
    return failed < Time::Max() ? LossCause::TCP_GAVE_UP
           : message.encrypted  ? m_silentCause
                                : LossCause::OTHERWISE;
}

bool
LossFinder::WasLostBefore(const MessageRecord& message, Time stop) const
{
    if (!message.encrypted)
    {
        return false;
    }
    const auto latest = m_latestArrival.find({message.id.sender, message.id.receiver});
    const bool overtaken = latest != m_latestArrival.end() && latest->second > message.id.sequence;
    const auto sent = m_lastSent.find(message.id.sender);
    const Time left =
        std::max(*message.encrypted, sent != m_lastSent.end() ? sent->second : Time(0));
    return overtaken || stop - left > Seconds(LIFETIME_SECONDS);
}

Time
LossFinder::FindFirstStop(const Ends& ends) const
{
    Time first = std::min(TimeOf(m_closed, ends.first), TimeOf(m_closed, ends.second));
    if (m_halted.empty())
    {
        return first;
    }
    auto [path, isNew] = m_paths.try_emplace(ends, std::vector{ends.first, ends.second});
    if (isNew && m_findPath)
    {
        path->second = m_findPath(ends.first, ends.second);
    }
    for (const uint32_t node : path->second)
    {
        first = std::min(first, TimeOf(m_halted, node));
    }
    return first;
}

} // namespace ns3::ecc
