// SPDX-License-Identifier: GPL-2.0-only

#include "harness.h"

// The field operations are static, so their file is compiled as part of this one.
#include "src/secp256k1.c"

static secp256k1_context* g_context;

static int
ReadPoint(secp256k1_pubkey* key, const uint8_t* point)
{
    uint8_t encoded[65] = {SECP256K1_TAG_PUBKEY_UNCOMPRESSED};
    memcpy(encoded + 1, point, 64);
    return secp256k1_ec_pubkey_parse(g_context, key, encoded, sizeof encoded);
}

static int
KeepX(unsigned char* output, const unsigned char* x, const unsigned char* y, void* unused)
{
    memcpy(output, x, 32);
    return 1;
}

int
harness_select(const char* curve)
{
    g_context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
    return !strcmp(curve, "secp256k1");
}

int
harness_keygen(uint8_t* point, const uint8_t* secret)
{
    secp256k1_pubkey key;
    uint8_t encoded[65];
    size_t size = sizeof encoded;
    return secp256k1_ec_pubkey_create(g_context, &key, secret) &&
           secp256k1_ec_pubkey_serialize(g_context,
                                         encoded,
                                         &size,
                                         &key,
                                         SECP256K1_EC_UNCOMPRESSED) &&
           memcpy(point, encoded + 1, 64);
}

int
harness_ecdh(uint8_t* x, const uint8_t* secret, const uint8_t* point)
{
    secp256k1_pubkey key;
    return ReadPoint(&key, point) && secp256k1_ecdh(g_context, x, &key, secret, KeepX, NULL);
}

/// The library would derive the nonce by RFC 6979, whose hashing is no part of the curve's cost.
static int
RandomNonce(unsigned char* nonce,
            const unsigned char* digest,
            const unsigned char* secret,
            const unsigned char* algorithm,
            void* unused,
            unsigned attempt)
{
    harness_random(nonce, 32);
    return 1;
}

int
harness_sign(uint8_t* signature, const uint8_t* secret, const uint8_t* digest)
{
    secp256k1_ecdsa_signature pair;
    return secp256k1_ecdsa_sign(g_context, &pair, digest, secret, RandomNonce, NULL) &&
           secp256k1_ecdsa_signature_serialize_compact(g_context, signature, &pair);
}

int
harness_verify(const uint8_t* signature, const uint8_t* point, const uint8_t* digest)
{
    secp256k1_pubkey key;
    secp256k1_ecdsa_signature pair;
    return ReadPoint(&key, point) &&
           secp256k1_ecdsa_signature_parse_compact(g_context, &pair, signature) &&
           secp256k1_ecdsa_verify(g_context, &pair, digest, &key);
}

int
harness_sqrt(uint8_t* root, const uint8_t* square)
{
    secp256k1_fe a, r;
    secp256k1_fe_set_b32(&a, square);
    const int exists = secp256k1_fe_sqrt(&r, &a);
    secp256k1_fe_normalize_var(&r);
    secp256k1_fe_get_b32(root, &r);
    return exists;
}

/// The library has no Legendre symbol, but its square root reports whether one exists.
int
harness_legendre(uint8_t* answer, const uint8_t* element)
{
    uint8_t root[32];
    *answer = harness_sqrt(root, element);
    return 1;
}
