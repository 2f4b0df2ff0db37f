// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ADDITIVE_H
#define EC_ADDITIVE_H

#include "ns3/ec-log-table.h"
#include "ns3/ec-scheme.h"

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-schemes
/// @{

// Additive EC-ElGamal. A value m is the point mG, so adding ciphertexts adds values. Ciphertexts
// may be projective in any function here. All the work is counted in the group.

/// A value m, encrypted to the public key A with a random k.
struct ValueCiphertext
{
    Point c1; ///< kG
    Point c2; ///< mG + kA
};

/// A vector of values, each with a k of its own.
using EncryptedValues = std::vector<ValueCiphertext>;

/**
 * @return affine ciphertexts of the values, each with its k from `nonces`. Throws InputError unless
 *         n is prime and each value is at most n/2 in size.
 */
EncryptedValues EncryptValues(Group& group,
                              const EncryptionBases& bases,
                              const std::vector<int64_t>& values,
                              const std::vector<Scalar>& nonces);

/// @return affine ciphertexts of the values, each with a fresh random k
EncryptedValues EncryptValues(Group& group,
                              const EncryptionBases& bases,
                              const std::vector<int64_t>& values,
                              const RandomBytes& random);

/// sum = sum + term, where an empty vector stands for zeros. Rejects vectors of different lengths.
void AddValues(Group& group, EncryptedValues& sum, const EncryptedValues& term);

/// sum = sum - term, with the same rules as AddValues.
void SubtractValues(Group& group, EncryptedValues& sum, const EncryptedValues& term);

/// Multiplies each value by a constant, preparing the multiplier anew for each point.
void ScaleValues(Group& group, Multiplier& multiplier, EncryptedValues& values, int64_t factor);

/// Adds a fresh encryption of 0 to each value, so that nobody can link the result to the original.
void RerandomizeValues(Group& group,
                       const EncryptionBases& bases,
                       EncryptedValues& values,
                       const RandomBytes& random);

/// Makes all points affine, with one inversion.
void NormalizeValues(Group& group, EncryptedValues& values);

/// @return C1 and then C2 for each value, in SEC 1 form
Bytes EncodeValues(Group& group, EncryptedValues values, bool compressed);

/// @return the ciphertexts that EncodeValues wrote. Throws RejectedError, with the reason.
EncryptedValues DecodeValues(Group& group, const Bytes& bytes, bool compressed);

/// @return mG = C2 - secret * C1, preparing the multiplier for C1
Point UnmaskValue(Group& group,
                  Multiplier& multiplier,
                  const Scalar& secret,
                  const ValueCiphertext& ciphertext);

/// @return m; nothing if it is outside the table's range, as it is under the wrong key
std::optional<int64_t> DecryptValue(Group& group,
                                    Multiplier& multiplier,
                                    const Scalar& secret,
                                    const ValueCiphertext& ciphertext,
                                    const LogTable& logs);

/// @}

} // namespace ns3::ecc

#endif // EC_ADDITIVE_H
