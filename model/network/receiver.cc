// SPDX-License-Identifier: GPL-2.0-only

#include "receiver.h"

#include "ns3/ec-error.h"
#include "ns3/log.h"

namespace ns3::ecc
{

NS_LOG_COMPONENT_DEFINE("EcReceiver");

void
EcElGamalApplication::Receiver::Validate(const EcElGamalApplication& application,
                                         const Cipher& cipher)
{
    if (!application.m_peers.empty())
    {
        MakeUnprepared(application, cipher);
        application.GetProcessor()->CheckCanPrice(application.m_decAlgorithm);
    }
}

EcElGamalApplication::Receiver::Receiver(EcElGamalApplication& application)
    : m_application(application),
      m_cipher(application),
      m_inlet(application.GetNode(),
              application.m_protocol,
              application.m_port,
              SinkTo(&Receiver::OnPiece))
{
}

void
EcElGamalApplication::Receiver::Close()
{
    m_inlet.Close();
}

std::unique_ptr<Multiplier>
EcElGamalApplication::Receiver::MakeUnprepared(const EcElGamalApplication& application,
                                               const Cipher& cipher)
{
    return MakeMultiplier(application.m_decAlgorithm, cipher.curve, {cipher.coordinates});
}

FrameSink
EcElGamalApplication::Receiver::SinkTo(void (Receiver::*accept)(Frame))
{
    return {[this, accept](Frame frame) { (this->*accept)(std::move(frame)); },
            [this](const std::string& reason) {
                NS_LOG_INFO("Rejected a packet: " << reason);
                m_application.m_packetRejectedTrace(reason);
            }};
}

void
EcElGamalApplication::Receiver::OnPiece(Frame piece)
{
    const auto& fields = piece.fields;
    const FrameSink sink = SinkTo(&Receiver::OnMessage);
    if (fields.id.receiver != m_application.GetNode()->GetId() ||
        m_application.m_peers.count(fields.id.sender) == 0 || !m_cipher.Matches(fields))
    {
        sink.reject("foreign");
    }
    else if (fields.bodyBytes != m_cipher.GetBodyBytes(fields.plaintextBytes))
    {
        sink.reject("wrong length");
    }
    else
    {
        m_reassembler.Add(std::move(piece), sink);
    }
}

void
EcElGamalApplication::Receiver::OnMessage(Frame message)
{
    const MessageId id = message.fields.id;
    NS_LOG_INFO("Received message " << id);
    m_application.m_receivedTrace(id, message.fields.plaintextBytes, message.body);
    const auto done = [this, id](const Work& work, Time charged, bool finished) {
        m_application.m_jobTrace({JobKind::DECRYPT, work, charged, 0});
        if (finished && m_plaintext)
        {
            m_application.m_decryptedTrace(id, *m_plaintext);
        }
        else if (finished)
        {
            NS_LOG_INFO("Rejected message " << id << ": " << m_refusal);
            m_application.m_rejectedTrace(id, m_refusal);
        }
        m_plaintext.reset();
    };
    const auto shared = std::make_shared<const Frame>(std::move(message));
    m_application.GetProcessor()->Submit(
        {&m_application, [this, shared] { return Decrypt(*shared); }, done});
}

Work
EcElGamalApplication::Receiver::Decrypt(const Frame& message)
{
    if (!m_multiplier)
    {
        m_multiplier = MakeUnprepared(m_application, m_cipher);
    }
    const Scalar& secret = m_application.GetKeyPair().secret;
    return Work::Measure(m_cipher.curve, m_cipher.coordinates, [&](Group& group) {
        try
        {
            m_plaintext = m_cipher.scheme->Decrypt(group,
                                                   *m_multiplier,
                                                   secret,
                                                   message.body,
                                                   message.fields.plaintextBytes);
        }
        catch (const InputError& refusal)
        {
            m_refusal = refusal.what();
        }
    });
}

} // namespace ns3::ecc
