// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_HPKE_KEM_H
#define EC_HPKE_KEM_H

#include "ns3/ec-scheme.h"

namespace ns3::ecc
{

/// HKDF with HPKE's labels (RFC 9180, section 4).
struct LabeledKdf
{
    /// @return LabeledExtract
    Bytes Extract(Group& group,
                  const Bytes& salt,
                  const std::string& label,
                  const Bytes& ikm) const;

    /// @return LabeledExpand, for a size of at most one digest
    Bytes Expand(Group& group,
                 const Bytes& prk,
                 const std::string& label,
                 const Bytes& info,
                 size_t size) const;

    size_t digestBytes; ///< Of SHA-256, SHA-384 or SHA-512
    Bytes suiteId;      ///< Binds each result to the algorithms
};

/// HPKE's key encapsulation by Diffie-Hellman (RFC 9180, section 4.1), in one group.
class DhKem
{
  public:
    /// @return the KEM of a NIST curve, on our multipliers. Throws ConflictError for another curve.
    static std::unique_ptr<DhKem> OnCurve(const Curve& curve, bool compressed);

    /// @return the KEM of X25519, for nodes whose long-term keys are on this curve
    static std::unique_ptr<DhKem> OnX25519(const Curve& curve);

    virtual ~DhKem() = default;

    /// @return a fresh shared secret. The encapsulated key is appended to `out`.
    Bytes Encapsulate(Group& group,
                      const EncryptionBases& bases,
                      const RandomBytes& random,
                      Bytes& out);

    /// @return the shared secret of an encapsulated key of `wireBytes`. Throws RejectedError.
    Bytes Decapsulate(Group& group,
                      Multiplier& multiplier,
                      const Scalar& secret,
                      const Bytes& wire);

    /// @return a node's public key as the RFC serialises it. The work is not counted.
    virtual Bytes DerivePublicKey(const KeyPair& keys) const = 0;

    /// Takes such a key as the recipient's, which otherwise is worked out for each message.
    void SetRecipientKey(const Bytes& key);

    const uint8_t id;       ///< The RFC's kem_id
    const size_t wireBytes; ///< The size of an encapsulated key as it travels
    const LabeledKdf kdf;   ///< Derives the shared secret

  protected:
    /// The outcome of one Diffie-Hellman exchange, serialised.
    struct Exchange
    {
        Bytes dh;        ///< The shared coordinate
        Bytes ephemeral; ///< The sender's public key: the RFC's enc
        Bytes recipient; ///< The recipient's
    };

    /// Takes the KEM's constants.
    DhKem(uint8_t kemId, size_t encapsulatedBytes, size_t digestBytes);

    /// The sender's side, which appends its public key to `out`.
    virtual Exchange Offer(Group& group,
                           const EncryptionBases& bases,
                           const RandomBytes& random,
                           Bytes& out) = 0;

    /// The recipient's side.
    virtual Exchange Accept(Group& group,
                            Multiplier& multiplier,
                            const Scalar& secret,
                            const Bytes& wire) = 0;

    Bytes m_recipientKey; ///< Empty unless it has been set

  private:
    /// @return the RFC's ExtractAndExpand
    Bytes DeriveSecret(Group& group, const Exchange& exchange) const;
};

/// @return the parts, one after another
Bytes Concatenate(std::initializer_list<Bytes> parts);

} // namespace ns3::ecc

#endif // EC_HPKE_KEM_H
