// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_RUN_FILES_H
#define EC_RUN_FILES_H

#include "scenario.h"

#include "ns3/application-container.h"

namespace ns3::ecc
{

/// Loads the keys of --keyDir, and writes those that it lacks.
void UseKeyFolder(const Options& options,
                  const Curve& curve,
                  const ApplicationContainer& applications);

/// Checks that --messageLog can be written, and sets up --receivedDir and --pcap.
void PrepareOutputs(const Options& options,
                    const EcTopology& topology,
                    const ApplicationContainer& applications);

} // namespace ns3::ecc

#endif // EC_RUN_FILES_H
