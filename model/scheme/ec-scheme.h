// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SCHEME_H
#define EC_SCHEME_H

#include "ns3/ec-multiplier.h"

namespace ns3::ecc
{

/// @return a uniform scalar from 1 to n - 1
Scalar RandomScalar(const Curve& curve, const RandomBytes& random);

/// A private key and its public key.
struct KeyPair
{
    Scalar secret;   ///< From 1 to n - 1
    Point publicKey; ///< secret * G, affine
};

/// @return the key pair of a secret. The work is not counted.
KeyPair MakeKeyPair(const Curve& curve, const Scalar& secret);

/// @return a private key as PKCS#8 PEM text, which the openssl command reads. Throws InputError.
std::string FormatPemKey(const Curve& curve, const KeyPair& keys);

/// @return the private key in PEM text. Throws InputError unless it is a plain one on this curve.
Scalar ParsePemKey(const Curve& curve, const std::string& text);

/// @return the SHA-256 digest of some bytes, which count as the group's work
Bytes HashBytes(Group& group, const Bytes& bytes);

/// @return the size of an ECDSA signature: r and s, each as wide as n. Throws unless n is prime.
size_t GetSignatureBytes(const Curve& curve);

/// @return the ECDSA signature of a digest, with a multiplier that is prepared for G (SEC 1, 4.1.3)
Bytes SignDigest(Group& group,
                 const Multiplier& generator,
                 const Scalar& secret,
                 const Bytes& digest,
                 const RandomBytes& random);

/// @return whether a signature is right, with a method that is prepared for G and the signer's key
bool VerifyDigest(Group& group,
                  const DoubleMultiplier& generatorAndKey,
                  const Bytes& digest,
                  const Bytes& signature);

/// What a sender multiplies with: G and the recipient's key A, each prepared.
struct EncryptionBases
{
    const Multiplier& generator; ///< Prepared for G
    const Multiplier& recipient; ///< Prepared for A
};

/// A way to encrypt a message to a public key. It keeps no state between messages.
class Scheme
{
  public:
    virtual ~Scheme() = default;

    /// @return how often a message of this size multiplies each base
    virtual uint64_t CountMultiplications(uint64_t plaintextBytes) const = 0;

    /// @return the size of the ciphertext for a message of this size
    virtual uint64_t GetCiphertextBytes(uint64_t plaintextBytes) const = 0;

    /// @return the ciphertext, which does not depend on the algorithm or the coordinates
    virtual Bytes Encrypt(Group& group,
                          const EncryptionBases& bases,
                          const Bytes& plaintext,
                          const RandomBytes& random) const = 0;

    /**
     * Decrypts, preparing the multiplier anew for each point received. The message's size travels
     * beside the ciphertext. Throws InputError, with the reason, to refuse the ciphertext.
     */
    virtual Bytes Decrypt(Group& group,
                          Multiplier& multiplier,
                          const Scalar& secret,
                          const Bytes& ciphertext,
                          uint64_t plaintextBytes) const = 0;
};

/**
 * @return EC-ElGamal: each block is embedded as a point M, and sent as kG and M + kA with a fresh
 * k. Throws InputError if the curve cannot carry a byte.
 */
std::unique_ptr<Scheme> MakeElGamal(const Curve& curve, bool compressed = true);

/**
 * @return the hybrid baseline: kG, then the message under AES-256-GCM, then its 16-byte tag. The
 * key and the IV come from the x of kA by HKDF-SHA-256.
 */
std::unique_ptr<Scheme> MakeHybrid(const Curve& curve, bool compressed = true);

/// @return the names of the schemes, in the order of their numbers on the wire
const std::vector<std::string>& ListSchemes();

/// @return a scheme by its name; "none" sends the plaintext. Throws InputError.
std::unique_ptr<Scheme> MakeScheme(const std::string& name,
                                   const Curve& curve,
                                   bool compressed = true);

} // namespace ns3::ecc

#endif // EC_SCHEME_H
