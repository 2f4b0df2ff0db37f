// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_COLLECTOR_H
#define EC_COLLECTOR_H

#include "ns3/application-container.h"
#include "ns3/ec-elgamal-application.h"
#include "ns3/node.h"

#include <tuple>

namespace ns3::ecc
{

/// What became of a message.
enum class Outcome
{
    LOST,     ///< Not decrypted: it never arrived whole, or its receiver stopped first
    VERIFIED, ///< Decrypted, and equal to what was sent
    REJECTED, ///< Refused by the receiver
    ALTERED,  ///< Accepted, but not what was sent
};

/// The life of a message. A time is empty if that step never came.
struct MessageRecord
{
    MessageId id;                   ///< The message
    uint32_t bytes{0};              ///< Its size
    Time created;                   ///< When it was created
    std::optional<Time> encrypted;  ///< When it left the sender's processor
    std::optional<Time> received;   ///< When its last byte arrived
    std::optional<Time> decrypted;  ///< When it left the receiver's processor, accepted or not
    Outcome outcome{Outcome::LOST}; ///< What became of it
    bool changed{false};            ///< Whether what arrived differs from what was sent
};

/// The figures of a run. The manual defines each.
struct RunSummary
{
    Time encTime;                  ///< Processor time charged to senders, tables included
    std::optional<Time> comTime;   ///< From the first creation to the last arrival
    std::optional<Time> simTime;   ///< From the first creation to the last decryption
    Time precomputeTime;           ///< The tables' share of encTime
    Time decTime;                  ///< Processor time charged to receivers
    Time hostEncTime;              ///< The host's CPU time for the senders' jobs
    Time hostDecTime;              ///< The host's CPU time for the receivers' jobs
    uint64_t messagesSent{0};      ///< Created; the next four add up to it
    uint64_t messagesVerified{0};  ///< See Outcome
    uint64_t messagesLost{0};      ///< See Outcome
    uint64_t messagesRejected{0};  ///< See Outcome
    uint64_t messagesAltered{0};   ///< See Outcome
    uint64_t messagesEncrypted{0}; ///< Fewer than were created, if a flow failed or a node stopped
    uint64_t faults{0};            ///< Arrived unchanged, yet rejected or altered: never right
    uint64_t packetsRejected{0};   ///< Repeated, foreign or unreadable
    uint64_t plaintextBytes{0};    ///< In all messages created
    uint64_t ciphertextBytes{0};   ///< Handed to sockets, headers included
    uint64_t tableBytes{0};        ///< Of the sender that has most
    unsigned window{0};            ///< The narrowest that a sender's tables have
    OperationCounts counts;        ///< Of the senders
    std::optional<double> energy;  ///< Joules of all processors until the last job ends, if known
    std::optional<Time> latencyMean; ///< From creation to decryption, over accepted messages
    std::optional<Time> latencyP95;  ///< The same, by nearest rank
};

/**
 * Listens to applications' trace sources, and checks each decrypted message against what was sent.
 * It keeps digests, not messages, and must outlive the run.
 */
class EcCollector
{
  public:
    /// Listens to both ends of every flow that is to be measured.
    explicit EcCollector(const ApplicationContainer& applications);
    EcCollector(const EcCollector&) = delete;
    EcCollector& operator=(const EcCollector&) = delete;

    /// @return the figures so far
    RunSummary Summarize() const;

    /// @return every message so far, by sender, receiver and sequence
    std::vector<MessageRecord> GetMessages() const;

  private:
    using Digest = std::array<uint8_t, 32>; ///< SHA-256

    /// A message, and what its sender saw.
    struct Entry
    {
        MessageRecord record; ///< Its life
        Digest plaintext{};   ///< As sent
        Digest ciphertext{};  ///< As sent
    };

    /// @return the digest of some bytes
    static Digest Hash(const Bytes& bytes);

    /// @return the entry of a message, or null if no known sender created it
    Entry* Find(const MessageId& id);

    // One for each trace source.
    void OnCreated(const MessageId& id, uint32_t bytes);
    void OnEncrypted(const MessageId& id, const Bytes& plaintext, const Bytes& ciphertext);
    void OnReceived(const MessageId& id, uint32_t bytes, const Bytes& ciphertext);
    void OnDecrypted(const MessageId& id, const Bytes& plaintext);
    void OnRejected(const MessageId& id, const std::string& reason);
    void OnPacketRejected(const std::string& reason);
    void OnTx(Ptr<const Packet> packet);
    void OnJob(const JobReport& report);

    std::vector<Ptr<Node>> m_nodes; ///< Of the applications
    Time m_lastJob;                 ///< When the last job ended
    RunSummary m_totals;            ///< The figures that need no record of each message
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Entry> m_entries; ///< By MessageId
};

} // namespace ns3::ecc

#endif // EC_COLLECTOR_H
