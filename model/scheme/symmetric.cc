// SPDX-License-Identifier: GPL-2.0-only

#include "symmetric.h"

#include "../curve/openssl-bridge.h"

#include "ns3/ec-scheme.h"

#include <algorithm>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

namespace ns3::ecc
{

namespace
{

using CipherContext = OpenSslPtr<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free>;

/// SHA-256 appends at least 9 bytes, and works on blocks of 64.
uint64_t
HashedBytes(uint64_t size)
{
    return (size + 9 + 63) / 64 * 64;
}

/// HMAC hashes a block of key and the message, then a block of key and that digest.
uint64_t
HmacBytes(uint64_t size)
{
    return HashedBytes(64 + size) + HashedBytes(64 + 32);
}

void
Record(Group& group, uint64_t OperationCounts::*count, uint64_t bytes)
{
    OperationCounts counts;
    counts.*count = bytes;
    group.Record(counts);
}

/// Runs `size` bytes through the cipher. @return its context, ready for the tag
CipherContext
RunGcm(Group& group,
       bool encrypt,
       const Bytes& keyAndIv,
       const uint8_t* in,
       uint8_t* out,
       size_t size)
{
    static const OpenSslPtr<EVP_CIPHER, EVP_CIPHER_free> cipher(
        EVP_CIPHER_fetch(nullptr, "AES-256-GCM", nullptr));
    CipherContext context(EVP_CIPHER_CTX_new());
    CheckOpenSsl(EVP_CipherInit_ex2(context.get(),
                                    cipher.get(),
                                    keyAndIv.data(),
                                    &keyAndIv[32],
                                    encrypt,
                                    nullptr));
    int written = 0;
    CheckOpenSsl(size == 0 ||
                 (size <= INT32_MAX && EVP_CipherUpdate(context.get(), out, &written, in, size)));
    // The hash key and the tag take a block each.
    Record(group, &OperationCounts::cipherBytes, (size + 15) / 16 * 16 + 2 * 16);
    return context;
}

bool
FinishGcm(const CipherContext& context)
{
    uint8_t nothing = 0;
    int written = 0;
    return EVP_CipherFinal_ex(context.get(), &nothing, &written) > 0;
}

} // namespace

Bytes
HashBytes(Group& group, const Bytes& bytes)
{
    Bytes digest(32);
    CheckOpenSsl(
        EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr));
    Record(group, &OperationCounts::hashBytes, HashedBytes(bytes.size()));
    return digest;
}

Bytes
DeriveBytes(Group& group, Bytes secret, Bytes info, size_t size)
{
    static const OpenSslPtr<EVP_KDF, EVP_KDF_free> hkdf(EVP_KDF_fetch(nullptr, "HKDF", nullptr));
    const OpenSslPtr<EVP_KDF_CTX, EVP_KDF_CTX_free> context(EVP_KDF_CTX_new(hkdf.get()));
    std::string digest = "SHA256";
    const std::array parameters{
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest.data(), 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, secret.data(), secret.size()),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_INFO, info.data(), info.size()),
        OSSL_PARAM_construct_end()};
    Bytes derived(size);
    CheckOpenSsl(EVP_KDF_derive(context.get(), derived.data(), size, parameters.data()) > 0);
    // One HMAC extracts; one more expands each 32 bytes, chained to the last.
    uint64_t hashed = HmacBytes(secret.size());
    for (size_t done = 0; done < size; done += 32)
    {
        hashed += HmacBytes(std::min<size_t>(done, 32) + info.size() + 1);
    }
    Record(group, &OperationCounts::hashBytes, hashed);
    return derived;
}

void
SealBytes(Group& group, const Bytes& keyAndIv, const Bytes& plaintext, Bytes& out)
{
    const size_t start = out.size();
    out.resize(start + plaintext.size() + AES_GCM_TAG_BYTES);
    const CipherContext context =
        RunGcm(group, true, keyAndIv, plaintext.data(), &out[start], plaintext.size());
    CheckOpenSsl(FinishGcm(context));
    CheckOpenSsl(EVP_CIPHER_CTX_ctrl(context.get(),
                                     EVP_CTRL_AEAD_GET_TAG,
                                     AES_GCM_TAG_BYTES,
                                     &out[start + plaintext.size()]) > 0);
}

std::optional<Bytes>
OpenBytes(Group& group, const Bytes& keyAndIv, const uint8_t* sealed, size_t size)
{
    Bytes plaintext(size - AES_GCM_TAG_BYTES);
    Bytes tag(sealed + plaintext.size(), sealed + size);
    const CipherContext context =
        RunGcm(group, false, keyAndIv, sealed, plaintext.data(), plaintext.size());
    CheckOpenSsl(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, tag.size(), tag.data()) >
                 0);
    if (FinishGcm(context))
    {
        return plaintext;
    }
    ERR_clear_error();
    return std::nullopt;
}

} // namespace ns3::ecc
