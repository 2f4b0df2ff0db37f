// SPDX-License-Identifier: GPL-2.0-only

#include "shared-verdict.h"

#include "ns3/simulation-singleton.h"
#include "ns3/string.h"

namespace ns3::ecc
{

std::shared_ptr<SharedVerdict>
SharedVerdict::Find(const Frame& message, ContactId sender)
{
    // A sender's neighbours hear a message before its next one, so only the latest is looked up.
    using Latest = std::map<ContactId, std::shared_ptr<SharedVerdict>>;
    std::shared_ptr<SharedVerdict>& latest = (*SimulationSingleton<Latest>::Get())[sender];
    const auto content = [](const Frame& frame) {
        return std::tie(frame.fields.id.sequence, frame.fields.plaintextBytes, frame.body);
    };
    if (!latest || content(latest->m_message) != content(message))
    {
        latest = std::make_shared<SharedVerdict>(message);
    }
    return latest;
}

SharedVerdict::SharedVerdict(const Frame& message)
    : m_message{message.fields, message.body}
{
}

const Verdict&
SharedVerdict::Get(const EndpointContext& receiver, const std::function<Verdict()>& judge)
{
    const auto read = [&](const std::string& attribute) {
        StringValue value;
        receiver.crypto->GetAttribute(attribute, value);
        return value.Get();
    };
    const Method method{receiver.contact.curve.GetName(),
                        read("VerifyAlgorithm"),
                        read("Coordinates"),
                        receiver.crypto->GetMemory().passingBytes};
    const auto known = m_verdicts.find(method);
    return (known != m_verdicts.end() ? known : m_verdicts.emplace(method, judge()).first)->second;
}

} // namespace ns3::ecc
