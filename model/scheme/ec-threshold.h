// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_THRESHOLD_H
#define EC_THRESHOLD_H

#include "ns3/ec-additive.h"

#include <map>

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-schemes
/// @{

// Threshold decryption of additive ciphertexts: any T of N trustees decrypt together.

/// A trustee's share of a private key: the value at i of the dealer's polynomial f.
struct KeyShare
{
    uint32_t index; ///< i, from 1
    KeyPair keys;   ///< f(i), which may be 0, and f(i) G, which everybody knows
};

/**
 * Shares a key by Shamir's scheme, on a random polynomial f with f(0) = secret. The work is not
 * counted. Throws InputError unless n is prime and 1 <= threshold <= trustees < n.
 * @return the shares of the trustees 1, 2, ...
 */
std::vector<KeyShare> DealKey(const Curve& curve,
                              const Scalar& secret,
                              uint32_t threshold,
                              uint32_t trustees,
                              const RandomBytes& random);

/// A trustee's part of a decryption, with Chaum and Pedersen's proof that it is right.
struct DecryptionShare
{
    Point point;      ///< D = f(i) C1
    Scalar challenge; ///< c, the hash of the curve, f(i) G, C1, D, wG and wC1, for a random w
    Scalar response;  ///< z = w + c f(i)
};

/// @return the size of an encoded share
size_t GetShareBytes(const Curve& curve, bool compressed);

/// @return a trustee's share of the decryption of C1, with its proof. `generator` must be prepared
///         for G; this function prepares `multiplier` for C1.
DecryptionShare MakeShare(Group& group,
                          const Multiplier& generator,
                          Multiplier& multiplier,
                          const KeyShare& mine,
                          const Point& c1,
                          const RandomBytes& random);

/// @return whether the proof shows that D = x C1 for the same x as in the trustee's public key xG
bool CheckShare(Group& group,
                DoubleMultiplier& multiplier,
                const Point& trusteeKey,
                const Point& c1,
                const DecryptionShare& share);

/// @return D in SEC 1 form, then c and z, each big-endian and as wide as n
Bytes EncodeShare(Group& group, const DecryptionShare& share, bool compressed);

/// @return the share that EncodeShare wrote. Throws RejectedError, with the reason.
DecryptionShare DecodeShare(Group& group, const Bytes& bytes, bool compressed);

/**
 * Interpolates f(0) C1 from trustees' points D, by one sum of products. Throws InputError unless
 * there is a share, and each index is from 1 to n - 1.
 * @return mG, if there are at least T shares and all are right; otherwise a meaningless point
 */
Point UnmaskWithShares(Group& group,
                       MultiMultiplier& multiplier,
                       const ValueCiphertext& ciphertext,
                       const std::map<uint32_t, Point>& sharesByIndex);

/// @}

} // namespace ns3::ecc

#endif // EC_THRESHOLD_H
