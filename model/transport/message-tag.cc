// SPDX-License-Identifier: GPL-2.0-only

#include "message-tag.h"

namespace ns3::ecc
{

NS_OBJECT_ENSURE_REGISTERED(MessageTag);

TypeId
MessageTag::GetTypeId()
{
    static TypeId tid = TypeId("ns3::ecc::MessageTag")
                            .SetParent<Tag>()
                            .SetGroupName("EcElGamal")
                            .AddConstructor<MessageTag>()
                            .HideFromDocumentation();
    return tid;
}

TypeId
MessageTag::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
MessageTag::GetSerializedSize() const
{
    return 3 * sizeof(uint32_t);
}

void
MessageTag::Serialize(TagBuffer buffer) const
{
    buffer.WriteU32(id.sender);
    buffer.WriteU32(id.receiver);
    buffer.WriteU32(id.sequence);
}

void
MessageTag::Deserialize(TagBuffer buffer)
{
    id = {buffer.ReadU32(), buffer.ReadU32(), buffer.ReadU32()};
}

void
MessageTag::Print(std::ostream& os) const
{
    os << "message " << id;
}

} // namespace ns3::ecc
