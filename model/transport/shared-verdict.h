// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SHARED_VERDICT_H
#define EC_SHARED_VERDICT_H

#include "endpoint-context.h"
#include "reassembly.h"

#include <tuple>

namespace ns3::ecc
{

/// What a receiver's job made of a message.
struct Verdict
{
    Cost cost;                          ///< Of the job
    Bytes plaintext;                    ///< If the message is accepted
    std::optional<std::string> refusal; ///< Why it is refused, if it is
};

/**
 * The verdict on one broadcast message. The host computes it once for all the nodes that hear the
 * same bytes and would do the same work, and each node is charged the recorded cost.
 */
class SharedVerdict
{
  public:
    /// @return the one for a message that has just arrived from this sender
    static std::shared_ptr<SharedVerdict> Find(const Frame& message, ContactId sender);

    /// Starts with no verdict.
    explicit SharedVerdict(const Frame& message);

    /// @return the verdict of a node like this one, from `judge` if it is the first
    const Verdict& Get(const EndpointContext& receiver, const std::function<Verdict()>& judge);

  private:
    /// What the work depends on: the curve, the algorithm, its coordinates and its table's size.
    using Method = std::tuple<std::string, std::string, std::string, uint64_t>;

    Frame m_message;                      ///< As it arrived
    std::map<Method, Verdict> m_verdicts; ///< So far
};

} // namespace ns3::ecc

#endif // EC_SHARED_VERDICT_H
