// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ELGAMAL_HELPER_H
#define EC_ELGAMAL_HELPER_H

#include "ns3/application-container.h"
#include "ns3/ec-device-helper.h"
#include "ns3/ec-elgamal-application.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-helpers
/// @{

/// Installs EcElGamalApplication on nodes that have IP, and joins them with flows.
class EcElGamalHelper : public EcHelperBase
{
  public:
    EcElGamalHelper();

    /**
     * Installs an application on each node, a processor where there is none, and an EcEnergyModel
     * where the processor's profile has currents. Throws InputError.
     */
    ApplicationContainer Install(const NodeContainer& nodes) const;

    /// @return the node's application. Throws InputError if it has none.
    static Ptr<EcElGamalApplication> GetApplication(Ptr<Node> node);

    /// Adds a flow to the recipient's first IPv4 address, or else its first global IPv6 address.
    static void AddFlow(Ptr<Node> sender, Ptr<Node> recipient);

    /// Adds a flow to one of the recipient's IP addresses.
    static void AddFlow(Ptr<Node> sender, Ptr<Node> recipient, const Address& address);

    /// Fixes the applications' streams, once all flows are added.
    /// @return how many were assigned
    static int64_t AssignStreams(const ApplicationContainer& applications, int64_t stream);
};

/// @}

} // namespace ns3::ecc

#endif // EC_ELGAMAL_HELPER_H
