// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_MESSAGE_TAG_H
#define EC_MESSAGE_TAG_H

#include "ns3/ec-elgamal-header.h"
#include "ns3/tag.h"

namespace ns3::ecc
{

/// Tells an observer which message a datagram belongs to, whatever headers it has. No receiver
/// reads it.
class MessageTag : public Tag
{
  public:
    /// @return the object's TypeId
    static TypeId GetTypeId();

    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(TagBuffer buffer) const override;
    void Deserialize(TagBuffer buffer) override;
    void Print(std::ostream& os) const override;

    MessageId id; ///< The message
};

} // namespace ns3::ecc

#endif // EC_MESSAGE_TAG_H
