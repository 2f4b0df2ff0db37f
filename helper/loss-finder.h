// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LOSS_FINDER_H
#define EC_LOSS_FINDER_H

#include "ns3/ec-collector.h"

#include <tuple>

namespace ns3::ecc
{

/// A MessageId that can be sorted.
using MessageKey = std::tuple<uint32_t, uint32_t, uint32_t>;

/// @return a message's key
inline MessageKey
KeyOf(const MessageId& id)
{
    return {id.sender, id.receiver, id.sequence};
}

/// Follows dropped packets, failed connections and stopped nodes, to say why a message was lost.
class LossFinder : public SimpleRefCount<LossFinder>
{
  public:
    /// @return a finder that hears of the packets that any node's links, queues and IP stack drop
    static Ptr<LossFinder> WatchNetwork();

    /// Says how flows are routed; otherwise only their ends are known.
    void SetPathFinder(EcCollector::PathFinder findPath);

    /// Takes a message that vanished on its way as lost by a link, since a radio reports no such
    /// loss.
    void BlameLinks();

    void NoteDrop(LossCause cause, Ptr<const Packet> packet); ///< A packet is dropped
    void NoteSending(uint32_t node);                      ///< An endpoint hands bytes to a socket
    void NoteArrival(const MessageId& id);                ///< A message has arrived whole
    void NoteFailure(uint32_t sender, uint32_t receiver); ///< A connection has failed
    void NoteOpen(uint32_t node, bool open);              ///< An endpoint opens or closes
    void NoteHalt(uint32_t node);                         ///< A node stops for good

    /// @return the first thing that doomed a lost message
    LossCause Explain(const MessageRecord& message, bool overStream) const;

  private:
    using Ends = std::pair<uint32_t, uint32_t>; ///< A sender's and a receiver's node ids

    /// @return whether a stop came too late to doom a message that went in datagrams
    bool WasLostBefore(const MessageRecord& message, Time stop) const;

    /// @return when the first of a flow's nodes stopped; Time::Max() if none has
    Time FindFirstStop(const Ends& ends) const;

    EcCollector::PathFinder m_findPath;                    ///< If set
    mutable std::map<Ends, std::vector<uint32_t>> m_paths; ///< What it has answered
    LossCause m_silentCause{LossCause::OTHERWISE}; ///< Of a message that vanished on its way
    std::map<MessageKey, LossCause> m_drops;       ///< Why a message's first lost piece was lost
    std::map<Ends, uint32_t> m_latestArrival;      ///< The highest sequence number to arrive
    std::map<Ends, Time> m_failures;               ///< When a connection failed
    std::map<uint32_t, Time> m_lastSent;           ///< When a node last sent
    std::map<uint32_t, Time> m_opened;             ///< When a node's last endpoint opened
    std::map<uint32_t, Time> m_closed;             ///< When its first one closed
    std::map<uint32_t, Time> m_halted;             ///< When its battery ran out
};

} // namespace ns3::ecc

#endif // EC_LOSS_FINDER_H
