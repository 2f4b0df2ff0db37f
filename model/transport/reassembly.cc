// SPDX-License-Identifier: GPL-2.0-only

#include "reassembly.h"

#include <algorithm>
#include <utility>

namespace ns3::ecc
{

namespace
{

constexpr size_t HEADER = EcElGamalHeader::SIZE;

bool
Overlaps(const std::map<uint32_t, Bytes>& pieces, uint32_t offset, uint32_t length)
{
    const auto after = pieces.lower_bound(offset);
    if (after != pieces.end() && after->first < offset + length)
    {
        return true;
    }
    return after != pieces.begin() &&
           std::prev(after)->first + std::prev(after)->second.size() > offset;
}

} // namespace

void
ReadDatagram(const Bytes& datagram, const FrameSink& sink)
{
    const auto fields =
        datagram.size() < HEADER ? std::nullopt : EcElGamalHeader::Parse(datagram.data());
    if (!fields)
    {
        sink.reject("unreadable header");
    }
    else if (datagram.size() - HEADER != fields->length)
    {
        sink.reject("wrong length");
    }
    else
    {
        sink.accept(
            {*fields, Bytes(datagram.begin() + HEADER, datagram.end()), nullptr, datagram.size()});
    }
}

void
StreamFramer::Read(const Bytes& bytes, const FrameSink& sink)
{
    auto next = bytes.begin();
    const auto fill = [&](Bytes& buffer, size_t size) {
        const size_t count = std::min<size_t>(size - buffer.size(), bytes.end() - next);
        buffer.insert(buffer.end(), next, next + count);
        next += count;
        return buffer.size() == size;
    };
    while (m_frame ? fill(m_frame->body, m_frame->fields.length) : fill(m_header, HEADER))
    {
        if (m_frame)
        {
            m_frame->end = next - bytes.begin();
            sink.accept(*std::exchange(m_frame, std::nullopt));
        }
        else if (const auto fields = EcElGamalHeader::Parse(m_header.data()))
        {
            m_frame = Frame{*fields, {}};
            m_header.clear();
            m_searching = false;
        }
        else
        {
            m_header.erase(m_header.begin());
            if (!std::exchange(m_searching, true))
            {
                sink.reject("unreadable header");
            }
        }
    }
}

void
Reassembler::Add(Frame piece, const FrameSink& sink)
{
    EcElGamalHeader::Fields fields = piece.fields;
    Inbox& inbox = m_inboxes[{fields.id.sender, fields.id.receiver}];
    const uint32_t sequence = fields.id.sequence;
    if (inbox.finished.count(sequence) > 0)
    {
        sink.reject("repeated");
        return;
    }
    if (fields.length == 0 && fields.bodyBytes > 0)
    {
        sink.reject("wrong length");
        return;
    }
    Unfinished& message =
        inbox.unfinished.try_emplace(sequence, Unfinished{fields, {}}).first->second;
    if (message.fields.bodyBytes != fields.bodyBytes ||
        message.fields.plaintextBytes != fields.plaintextBytes)
    {
        sink.reject("wrong length");
        return;
    }
    if (Overlaps(message.pieces, fields.offset, fields.length))
    {
        sink.reject("repeated");
        return;
    }
    message.pieces[fields.offset] = std::move(piece.body);
    message.bytes += fields.length;
    if (message.bytes < fields.bodyBytes)
    {
        if (inbox.unfinished.size() > MAX_UNFINISHED)
        {
            inbox.unfinished.erase(inbox.unfinished.begin());
        }
        return;
    }
    Bytes body = std::move(message.pieces.begin()->second);
    body.reserve(fields.bodyBytes);
    for (auto next = std::next(message.pieces.begin()); next != message.pieces.end(); ++next)
    {
        body.insert(body.end(), next->second.begin(), next->second.end());
    }
    inbox.unfinished.erase(sequence);
    inbox.finished.insert(sequence);
    fields.offset = 0;
    fields.length = fields.bodyBytes;
    sink.accept({fields, std::move(body), piece.tags});
}

} // namespace ns3::ecc
