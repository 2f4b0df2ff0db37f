// SPDX-License-Identifier: GPL-2.0-only

// An installed ns-3 has no test runner. This one takes the same options as the one in a tree.

#include "ns3/test.h"

int
main(int argc, char* argv[])
{
    return ns3::TestRunner::Run(argc, argv);
}
