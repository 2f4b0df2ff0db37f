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

    /// Counts a message that vanished without a trace as LossCause::LINK_ERROR. Radios do not
    /// report the frames that they lose.
    void BlameLinks();

    void NoteDrop(LossCause cause, Ptr<const Packet> packet); ///< A packet is dropped
    void NoteSending(uint32_t node);                      ///< An endpoint hands bytes to a socket
    void NoteArrival(const MessageId& id);                ///< A message has arrived whole
    void NoteFailure(uint32_t sender, uint32_t receiver); ///< A connection has failed
    void NoteOpen(uint32_t node, bool open);              ///< An endpoint opens or closes
    void NoteHalt(uint32_t node);                         ///< A node stops for good

    /// @return the earliest cause of a message's loss
    LossCause Explain(const MessageRecord& message, bool overStream) const;

  private:
    using Ends = std::pair<uint32_t, uint32_t>; ///< A sender's and a receiver's node ids

    /// @return whether a UDP message was lost already when a node stopped: a later message had
    ///         arrived, or its datagrams had outlived their lifetime
    bool WasLostBefore(const MessageRecord& message, Time stop) const;

    /// @return when the first of a flow's nodes stopped; Time::Max() if none has
    Time FindFirstStop(const Ends& ends) const;

    EcCollector::PathFinder m_findPath;                    ///< From SetPathFinder; may be empty
    mutable std::map<Ends, std::vector<uint32_t>> m_paths; ///< The paths that m_findPath has given
    LossCause m_silentCause{LossCause::OTHERWISE};         ///< Blamed when a message vanishes
    std::map<MessageKey, LossCause> m_drops;  ///< Why a message's first lost piece was lost
    std::map<Ends, uint32_t> m_latestArrival; ///< The highest sequence number to arrive
    std::map<Ends, Time> m_failures;          ///< When a connection failed
    std::map<uint32_t, Time> m_lastSent;      ///< When a node last sent
    std::map<uint32_t, Time> m_opened;        ///< When a node's last endpoint opened
    std::map<uint32_t, Time> m_closed;        ///< When a node's first endpoint closed
    std::map<uint32_t, Time> m_halted;        ///< When a node's battery ran out
};

} // namespace ns3::ecc

#endif // EC_LOSS_FINDER_H
