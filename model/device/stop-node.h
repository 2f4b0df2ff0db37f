// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_STOP_NODE_H
#define EC_STOP_NODE_H

#include "ns3/node.h"

namespace ns3::ecc
{

/**
 * Halts a node's processor, and stops the node from sending and receiving. Packets that its devices
 * have queued already still leave.
 */
void StopNode(Ptr<Node> node);

} // namespace ns3::ecc

#endif // EC_STOP_NODE_H
