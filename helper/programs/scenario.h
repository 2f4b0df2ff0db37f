// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SCENARIO_H
#define EC_SCENARIO_H

#include "../../model/network/workload.h"
#include "multiplier-options.h"

#include "ns3/ec-topology.h"

namespace ns3::ecc
{

/// What ec-elgamal-five-nodes is asked to simulate: its options, checked.
struct Scenario
{
    /// Declares the options.
    static void Declare(Options& options);

    /// Reads and checks them all, so that bad input is reported before any work starts.
    explicit Scenario(const Options& options);

    /// @return whether a node only receives, and so has the receivers' processor
    bool OnlyReceives(uint32_t node) const;

    MultiplierOptions multiplier;         ///< What senders encrypt with
    std::string decAlgorithm;             ///< What receivers decrypt with
    Ptr<EcProcessor> cpu;                 ///< A sample of the nodes' processor
    Ptr<EcProcessor> receiverCpu;         ///< The same for nodes that only receive
    std::string topology;                 ///< The graph's shape
    EcGraph graph;                        ///< The nodes and links
    std::vector<NodePair> flows;          ///< Who sends to whom
    LinkSettings links;                   ///< What the links are like
    std::string transport;                ///< "tcp" or "udp"
    Workload workload;                    ///< What each flow sends
    Time interval;                        ///< Between a flow's messages
    std::shared_ptr<const Bytes> payload; ///< From --payloadFile, if given

  private:
    void ReadWorkload(const Options& options);          ///< Reads what is sent
    void CheckProcessors(const Options& options) const; ///< Checks that all work has a price
    void CheckLimits(const Options& options) const;     ///< Refuses a run that is too large

    std::set<uint32_t> m_senders;   ///< Nodes at the start of a flow
    std::set<uint32_t> m_receivers; ///< Nodes at the end of a flow
};

} // namespace ns3::ecc

#endif // EC_SCENARIO_H
