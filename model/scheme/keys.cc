// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-scheme.h"

namespace ns3::ecc
{

Scalar
RandomScalar(const Curve& curve, const RandomBytes& random)
{
    const unsigned bits = curve.GetOrder().GetBitLength();
    const size_t size = (bits + 7) / 8;
    std::array<uint8_t, 8 * Scalar::LIMBS> bytes;
    while (true)
    {
        random(bytes.data(), size);
        bytes[0] &= 0xff >> (8 * size - bits);
        const Scalar k = Scalar::FromBytes(bytes.data(), size);
        if (k != 0 && k < curve.GetOrder())
        {
            return k;
        }
    }
}

KeyPair
MakeKeyPair(const Curve& curve, const Scalar& secret)
{
    const auto group = curve.MakeGroup();
    const auto multiplier = MakeMultiplier("wnaf", curve);
    multiplier->Prepare(*group, curve.GetGenerator());
    KeyPair pair{secret, multiplier->Multiply(*group, secret)};
    group->Normalize(pair.publicKey);
    return pair;
}

} // namespace ns3::ecc
