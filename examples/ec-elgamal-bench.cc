// SPDX-License-Identifier: GPL-2.0-only

// Measures time, operations and memory on this computer. Run it with --help for the options.

#define EC_METER_HEAP
#include "ns3/ec-heap-meter.h"

int
main(int argc, char* argv[])
{
    return ns3::ecc::RunBench(argc, argv);
}
