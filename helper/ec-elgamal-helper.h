// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ELGAMAL_HELPER_H
#define EC_ELGAMAL_HELPER_H

#include "ns3/application-container.h"
#include "ns3/ec-elgamal-application.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::ecc
{

/// Installs EcElGamalApplication on nodes that have IP, and joins them with flows.
class EcElGamalHelper
{
  public:
    EcElGamalHelper();

    /// Sets an attribute of the applications that will be installed.
    void SetAttribute(const std::string& name, const AttributeValue& value);

    /// Sets the processor of the nodes that will be installed: a profile, "host" or "none".
    void SetCpu(const std::string& cpu);

    /// Gives each node that will be installed a battery of this many joules; 0 for none.
    void SetBattery(double joules);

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

    /// Fixes the applications' streams, once all flows are added. @return how many were assigned
    static int64_t AssignStreams(const ApplicationContainer& applications, int64_t stream);

  private:
    ObjectFactory m_applications; ///< Makes applications
    ObjectFactory m_processors;   ///< Makes processors
    double m_battery{0};          ///< Joules for each node; 0 for no limit
};

} // namespace ns3::ecc

#endif // EC_ELGAMAL_HELPER_H
