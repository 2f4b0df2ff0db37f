// SPDX-License-Identifier: GPL-2.0-only

// The experiment of Wu's section 4.3, and its variations. Run it with --help for the options.

#include "ns3/ec-programs.h"

int
main(int argc, char* argv[])
{
    return ns3::ecc::RunFiveNodes(argc, argv);
}
