// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_COST_MODEL_H
#define EC_COST_MODEL_H

#include "ns3/ec-cost.h"
#include "ns3/ec-device-profile.h"
#include "ns3/object.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-devices
/// @{

/**
 * Turns the cost of a job into simulated time. To write your own, derive from this class, give it a
 * TypeId with a constructor, and pass that type's name as the Cpu. Nodes may share one model.
 */
class EcCostModel : public Object
{
  public:
    /// @return the object's TypeId
    static TypeId GetTypeId();

    /// @return how long a job holds the processor. Throws ConflictError if a part has no price.
    virtual Time GetTime(const Cost& cost) = 0;

    /// @return the device, whose memory and currents the node then has; by default, none
    virtual const std::optional<DeviceProfile>& GetProfile() const;

    /// Throws ConflictError if the named algorithm's work could not be priced; by default, never.
    virtual void CheckCanPrice(const std::string& algorithm) const;

    /// @return whether GetTime may read a job's host time; true by default. Jobs then use one
    ///         thread and no vector lanes, because those speed up only some algorithms.
    virtual bool ReadsHostTime() const;
};

/**
 * @return the model for a profile's name or path, "host", "none", a time such as "5ms" that every
 *         job takes, or the name of a TypeId. Throws InputError.
 */
Ptr<EcCostModel> MakeCostModel(const std::string& cpu);

/// @return the model that prices jobs by a profile
Ptr<EcCostModel> MakeCostModel(const DeviceProfile& profile);

/// @}

} // namespace ns3::ecc

#endif // EC_COST_MODEL_H
