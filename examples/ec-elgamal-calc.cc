// SPDX-License-Identifier: GPL-2.0-only

// A calculator for scalar multiplication. Run it with --help for the options.

#include "ns3/ec-programs.h"

int
main(int argc, char* argv[])
{
    return ns3::ecc::RunCalc(argc, argv);
}
