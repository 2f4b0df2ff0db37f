// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_REASSEMBLY_H
#define EC_REASSEMBLY_H

#include "ns3/ec-elgamal-header.h"
#include "ns3/ec-scalar.h"
#include "ns3/packet.h"

#include <functional>
#include <map>
#include <set>

namespace ns3::ecc
{

/// A header and the bytes that it describes: a piece of a message, or a whole one.
struct Frame
{
    EcElGamalHeader::Fields fields; ///< The header
    Bytes body;                     ///< fields.length bytes
    Ptr<const Packet> tags{};       ///< If set, has the byte tags that travel with the message
    size_t end{0};                  ///< Its end, as an offset in the last bytes received
};

/// Where received bytes end up.
struct FrameSink
{
    std::function<void(Frame)> accept;                     ///< Takes a frame
    std::function<void(const std::string& reason)> reject; ///< Notes a packet that is of no use
};

/// Passes on the one frame that a datagram must hold.
void ReadDatagram(const Bytes& datagram, const FrameSink& sink);

/// Finds the frames in a byte stream. After a damaged header it searches for the next intact one.
class StreamFramer
{
  public:
    /// Takes the next bytes of the stream.
    void Read(const Bytes& bytes, const FrameSink& sink);

  private:
    Bytes m_header;               ///< The start of a header
    std::optional<Frame> m_frame; ///< A frame whose body is arriving
    bool m_searching{false};      ///< Whether the damage has been reported already
};

/// Joins pieces into messages, in any order. Each message comes out whole and once, or not at all.
class Reassembler
{
  public:
    /// Unfinished messages kept for each sender; beyond this the earliest is given up.
    static constexpr size_t MAX_UNFINISHED = 256;

    /// Takes a piece, and passes on the message that it completes, if any.
    void Add(Frame piece, const FrameSink& sink);

  private:
    /// A message that lacks pieces.
    struct Unfinished
    {
        EcElGamalHeader::Fields fields;   ///< Of its first piece
        std::map<uint32_t, Bytes> pieces; ///< By offset
        uint32_t bytes{0};                ///< In all pieces
    };

    /// What has come in one flow.
    struct Inbox
    {
        std::map<uint32_t, Unfinished> unfinished; ///< By sequence number
        std::set<uint32_t> finished;               ///< Sequence numbers
    };

    std::map<std::pair<uint32_t, uint32_t>, Inbox> m_inboxes; ///< By sender and receiver
};

} // namespace ns3::ecc

#endif // EC_REASSEMBLY_H
