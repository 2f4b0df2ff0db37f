// SPDX-License-Identifier: GPL-2.0-only

#include "hpke-kem.h"

#include "ns3/ec-error.h"

namespace ns3::ecc
{

namespace
{

/// What one encapsulation gives both ends (RFC 9180, section 5.2).
struct Context
{
    Bytes encapsulated; ///< As it travels
    Bytes key;          ///< For AES-GCM
    Bytes baseNonce;    ///< The nonce of message 0

    Bytes GetNonce(uint32_t sequence) const
    {
        Bytes nonce = baseNonce;
        for (auto byte = nonce.rbegin(); sequence > 0; ++byte, sequence >>= 8)
        {
            *byte ^= sequence & 0xff;
        }
        return nonce;
    }
};

/// HPKE's base mode, with an empty info and no associated data. A message is enc, then ct.
class Hpke : public Scheme
{
  public:
    /// The key schedule has the KEM's hash. SHA-256 goes with AES-128, and the others with AES-256.
    explicit Hpke(std::unique_ptr<DhKem> kem)
        : m_kem(std::move(kem)),
          m_keyBytes(m_kem->kdf.digestBytes == 32 ? 16 : 32),
          m_kdf(m_kem->kdf)
    {
        const uint8_t kdfId = m_kdf.digestBytes / 16 - 1;
        const uint8_t aeadId = m_keyBytes / 16;
        m_kdf.suiteId = {'H', 'P', 'K', 'E', 0, m_kem->id, 0, kdfId, 0, aeadId};
    }

    uint64_t CountMultiplications(uint64_t /* plaintextBytes */) const override
    {
        return 1;
    }

    uint64_t GetCiphertextBytes(uint64_t plaintextBytes) const override
    {
        return m_kem->wireBytes + plaintextBytes + AEAD_TAG_BYTES;
    }

    Bytes Encrypt(Group& group,
                  const EncryptionBases& bases,
                  const Bytes& plaintext,
                  const RandomBytes& random) const override
    {
        return Seal(group, SetUpSender(group, bases, random), 0, plaintext);
    }

    Bytes Decrypt(Group& group,
                  Multiplier& multiplier,
                  const Scalar& secret,
                  const Bytes& ciphertext,
                  uint64_t plaintextBytes) const override
    {
        const Bytes encapsulated = ReadEncapsulated(ciphertext, plaintextBytes);
        return Open(group, SetUpRecipient(group, multiplier, secret, encapsulated), 0, ciphertext);
    }

    Bytes DerivePublicKey(const KeyPair& keys) const override
    {
        return m_kem->DerivePublicKey(keys);
    }

    void SetRecipientKey(const Bytes& key) override
    {
        m_kem->SetRecipientKey(key);
    }

    /// SHA-384 and SHA-512 are counted as SHA-256.
    bool BorrowsPrices() const override
    {
        return m_kdf.digestBytes > 32;
    }

  protected:
    Context SetUpSender(Group& group, const EncryptionBases& bases, const RandomBytes& random) const
    {
        Bytes encapsulated;
        const Bytes shared = m_kem->Encapsulate(group, bases, random, encapsulated);
        return Schedule(group, shared, encapsulated);
    }

    Context SetUpRecipient(Group& group,
                           Multiplier& multiplier,
                           const Scalar& secret,
                           const Bytes& encapsulated) const
    {
        return Schedule(group,
                        m_kem->Decapsulate(group, multiplier, secret, encapsulated),
                        encapsulated);
    }

    Bytes ReadEncapsulated(const Bytes& ciphertext, uint64_t plaintextBytes) const
    {
        if (plaintextBytes > ciphertext.size() ||
            ciphertext.size() != GetCiphertextBytes(plaintextBytes))
        {
            throw RejectedError("the ciphertext has the wrong length");
        }
        return {ciphertext.begin(), ciphertext.begin() + m_kem->wireBytes};
    }

    static Bytes Seal(Group& group,
                      const Context& context,
                      uint32_t sequence,
                      const Bytes& plaintext)
    {
        return Concatenate({context.encapsulated,
                            SealAead(group, context.key, context.GetNonce(sequence), plaintext)});
    }

    static Bytes Open(Group& group,
                      const Context& context,
                      uint32_t sequence,
                      const Bytes& ciphertext)
    {
        return OpenAead(group,
                        context.key,
                        context.GetNonce(sequence),
                        {ciphertext.begin() + context.encapsulated.size(), ciphertext.end()});
    }

  private:
    /// The RFC's KeySchedule (section 5.1), without the exporter secret, which nothing here uses.
    Context Schedule(Group& group, const Bytes& shared, const Bytes& encapsulated) const
    {
        const Bytes baseMode{0};
        const Bytes context = Concatenate({baseMode,
                                           m_kdf.Extract(group, {}, "psk_id_hash", {}),
                                           m_kdf.Extract(group, {}, "info_hash", {})});
        const Bytes secret = m_kdf.Extract(group, shared, "secret", {});
        return {encapsulated,
                m_kdf.Expand(group, secret, "key", context, m_keyBytes),
                m_kdf.Expand(group, secret, "base_nonce", context, AEAD_NONCE_BYTES)};
    }

    std::unique_ptr<DhKem> m_kem; ///< Gives the shared secret
    size_t m_keyBytes;            ///< Of AES
    LabeledKdf m_kdf;             ///< Of the key schedule
};

/**
 * One context for a whole flow. Nothing tells a sender which messages arrived, so each repeats the
 * encapsulated key, and its nonce comes from its own sequence number.
 */
class HpkeSession : public Hpke
{
  public:
    using Hpke::Hpke;

    uint64_t CountMultiplications(uint64_t /* plaintextBytes */) const override
    {
        return m_context ? 0 : 1;
    }

    Bytes EncryptInFlow(Group& group,
                        const EncryptionBases& bases,
                        uint32_t sequence,
                        const Bytes& plaintext,
                        const RandomBytes& random) override
    {
        if (!m_context)
        {
            m_context = SetUpSender(group, bases, random);
        }
        return Seal(group, *m_context, sequence, plaintext);
    }

    Bytes DecryptInFlow(Group& group,
                        Multiplier& multiplier,
                        const Scalar& secret,
                        uint32_t sequence,
                        const Bytes& ciphertext,
                        uint64_t plaintextBytes) override
    {
        const Bytes encapsulated = ReadEncapsulated(ciphertext, plaintextBytes);
        if (m_context && m_context->encapsulated == encapsulated)
        {
            return Open(group, *m_context, sequence, ciphertext);
        }
        // A context is kept only once it has opened a message, so damage cannot displace one.
        const Context context = SetUpRecipient(group, multiplier, secret, encapsulated);
        Bytes plaintext = Open(group, context, sequence, ciphertext);
        m_context = context;
        return plaintext;
    }

  private:
    std::optional<Context> m_context; ///< From the first message on
};

/// HPKE that multiplies neither G nor the recipient's point.
class HpkeX25519 : public Hpke
{
  public:
    using Hpke::Hpke;

    uint64_t CountMultiplications(uint64_t /* plaintextBytes */) const override
    {
        return 0;
    }
};

} // namespace

std::unique_ptr<Scheme>
MakeHpke(const Curve& curve, bool compressed)
{
    return std::make_unique<Hpke>(DhKem::OnCurve(curve, compressed));
}

std::unique_ptr<Scheme>
MakeHpkeSession(const Curve& curve, bool compressed)
{
    return std::make_unique<HpkeSession>(DhKem::OnCurve(curve, compressed));
}

std::unique_ptr<Scheme>
MakeHpkeX25519(const Curve& curve, bool /* compressed */)
{
    return std::make_unique<HpkeX25519>(DhKem::OnX25519(curve));
}

} // namespace ns3::ecc
