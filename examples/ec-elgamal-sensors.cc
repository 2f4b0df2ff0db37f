// SPDX-License-Identifier: GPL-2.0-only

// A battery-powered sensor network with its radio: doc/sensors.md describes it.

#include "../programs/sensors/sensor-network.h"

int
main(int argc, char* argv[])
{
    ns3::ecc::SensorNetwork network;
    return ns3::ecc::RunScenario("ec-elgamal-sensors",
                                 "Sends encrypted readings over a battery-powered radio network, "
                                 "and prints their cost as CSV.",
                                 network,
                                 argc,
                                 argv);
}
