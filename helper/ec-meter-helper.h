// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_METER_HELPER_H
#define EC_METER_HELPER_H

#include "ns3/application-container.h"
#include "ns3/ec-device-helper.h"
#include "ns3/ec-meter-application.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-helpers
/// @{

/// Installs EcMeterApplication on nodes that have IP, and makes them meters, a sink and trustees.
class EcMeterHelper : public EcHelperBase
{
  public:
    /// Takes two node ids, sets up any route between them, and returns the IP address to send to.
    using Router = std::function<Address(uint32_t from, uint32_t to)>;

    EcMeterHelper();

    /// Shares the private key among these nodes, so that any `threshold` of them can decrypt
    /// together. Throws InputError.
    void SetTrustees(uint32_t threshold, const NodeContainer& trustees);

    /**
     * Installs an application on each node, and adds the flows. Throws InputError.
     * @param nodes those of the tree and the trustees; any others stay idle
     * @param tree each meter's parent on the way to the sink
     * @param route gives each flow's address; by default, a node's first
     * @return the applications, in the order of the nodes
     */
    ApplicationContainer Install(const NodeContainer& nodes,
                                 const SumTree& tree,
                                 const Router& route = {}) const;

    /// Fixes the applications' streams.
    /// @return how many were assigned
    static int64_t AssignStreams(const ApplicationContainer& applications, int64_t stream);

  private:
    uint32_t m_threshold{0};          ///< How many trustees decrypt together
    std::vector<uint32_t> m_trustees; ///< Their node ids
};

/// @}

} // namespace ns3::ecc

#endif // EC_METER_HELPER_H
