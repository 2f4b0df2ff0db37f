// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PEERS_H
#define EC_PEERS_H

#include "ns3/ec-curve.h"

namespace ns3::ecc
{

/// Another library's arithmetic on one curve, through the calls that its users make.
class Peer
{
  public:
    /// @return OpenSSL, which the module is linked with
    static std::unique_ptr<Peer> OpenSsl(const Curve& curve);

    /// @return AWS-LC, loaded from a shared library. Throws InputError.
    static std::unique_ptr<Peer> AwsLc(const Curve& curve, const std::string& path);

    /// @return libsecp256k1, likewise, for its one curve
    static std::unique_ptr<Peer> Libsecp256k1(const std::string& path);

    /**
     * @return "libsecp256k1". ns-3's Python loader takes any string in the binary that starts with
     *         "lib" for a dependency, so no literal or variable name may start that way.
     */
    static std::string GetSecpName();

    virtual ~Peer() = default;

    /// Reads a point in SEC 1 form. @return its handle
    virtual size_t Load(const Bytes& point) = 0;

    /// Appends kG, compressed. A scalar is big-endian bytes.
    virtual void MultiplyGenerator(const Bytes& k, Bytes& out) = 0;

    /// Appends kP + M, compressed, where M is a compressed point, or empty for none.
    virtual void MultiplyAndAdd(const Bytes& k, size_t p, const Bytes& m, Bytes& out) = 0;
};

} // namespace ns3::ecc

#endif // EC_PEERS_H
