// SPDX-License-Identifier: GPL-2.0-only

#include "../curve/openssl-bridge.h"
#include "../support/settings-file.h"

#include "ns3/ec-scheme.h"

#include <openssl/core_names.h>
#include <openssl/objects.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

namespace ns3::ecc
{

namespace
{

using Key = OpenSslPtr<EVP_PKEY, EVP_PKEY_free>;
using Parameters = OpenSslPtr<OSSL_PARAM, OSSL_PARAM_free>;
using Memory = OpenSslPtr<BIO, BIO_free>;

[[noreturn]] void
Refuse(const std::string& cause)
{
    ERR_clear_error();
    throw InputError(cause);
}

/// A curve that OpenSSL names goes by its name; any other is spelt out.
Parameters
Describe(const Curve& curve, int nid, const KeyPair& keys)
{
    const CurveParameters& c = curve.GetParameters();
    const OpenSslPtr<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder(OSSL_PARAM_BLD_new());
    std::vector<Bignum> numbers; // the builder only points to them
    const auto addNumber = [&](const char* name, const Scalar& value) {
        OSSL_PARAM_BLD_push_BN(builder.get(), name, numbers.emplace_back(ToBignum(value)).get());
    };
    const Bytes generator = ParseHex(FormatPoint(curve, curve.GetGenerator()));
    const Bytes publicKey = ParseHex(FormatPoint(curve, keys.publicKey));
    if (nid != NID_undef)
    {
        OSSL_PARAM_BLD_push_utf8_string(builder.get(),
                                        OSSL_PKEY_PARAM_GROUP_NAME,
                                        OBJ_nid2sn(nid),
                                        0);
    }
    else
    {
        OSSL_PARAM_BLD_push_utf8_string(builder.get(),
                                        OSSL_PKEY_PARAM_EC_FIELD_TYPE,
                                        SN_X9_62_prime_field,
                                        0);
        addNumber(OSSL_PKEY_PARAM_EC_P, c.modulus);
        addNumber(OSSL_PKEY_PARAM_EC_A, c.a);
        addNumber(OSSL_PKEY_PARAM_EC_B, c.b);
        addNumber(OSSL_PKEY_PARAM_EC_ORDER, c.order);
        addNumber(OSSL_PKEY_PARAM_EC_COFACTOR, c.cofactor);
        OSSL_PARAM_BLD_push_octet_string(builder.get(),
                                         OSSL_PKEY_PARAM_EC_GENERATOR,
                                         generator.data(),
                                         generator.size());
    }
    addNumber(OSSL_PKEY_PARAM_PRIV_KEY, keys.secret);
    OSSL_PARAM_BLD_push_octet_string(builder.get(),
                                     OSSL_PKEY_PARAM_PUB_KEY,
                                     publicKey.data(),
                                     publicKey.size());
    return Parameters(OSSL_PARAM_BLD_to_param(builder.get()));
}

} // namespace

std::string
FormatPemKey(const Curve& curve, const KeyPair& keys)
{
    const int nid = EC_GROUP_get_curve_name(ToOpenSsl(curve.GetParameters()).get());
    const OpenSslPtr<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(
        EVP_PKEY_CTX_new_from_name(nullptr, nid == NID_sm2 ? "SM2" : "EC", nullptr));
    EVP_PKEY* made = nullptr;
    if (EVP_PKEY_fromdata_init(context.get()) > 0)
    {
        EVP_PKEY_fromdata(context.get(), &made, EVP_PKEY_KEYPAIR, Describe(curve, nid, keys).get());
    }
    const Key key(made);
    const Memory out(BIO_new(BIO_s_mem()));
    if (!key ||
        !PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr))
    {
        Refuse("OpenSSL cannot write keys on " + Printable(curve.GetName()) +
               "; it takes fields of up to 661 bits");
    }
    char* text = nullptr;
    const long size = BIO_get_mem_data(out.get(), &text);
    return {text, text + size};
}

Scalar
ParsePemKey(const Curve& curve, const std::string& text)
{
    const std::string clean = NormalizeText(text);
    const Memory input(BIO_new_mem_buf(clean.data(), clean.size()));
    const auto noPassword = [](char*, int, int, void*) { return -1; };
    const Key key(PEM_read_bio_PrivateKey(input.get(), nullptr, noPassword, nullptr));
    OSSL_PARAM* exported = nullptr;
    BIGNUM* number = nullptr;
    if (key && EVP_PKEY_todata(key.get(), EVP_PKEY_KEY_PARAMETERS, &exported) > 0)
    {
        EVP_PKEY_get_bn_param(key.get(), OSSL_PKEY_PARAM_PRIV_KEY, &number);
    }
    const Parameters parameters(exported);
    const Bignum secret(number);
    const OpenSslGroup group(secret ? EC_GROUP_new_from_params(parameters.get(), nullptr, nullptr)
                                    : nullptr);
    if (!group)
    {
        Refuse("expected an elliptic-curve private key in PEM form, with no password");
    }
    const CurveParameters theirs = FromOpenSsl(group.get());
    if (!IsSameCurve(theirs, curve.GetParameters()))
    {
        Refuse("expected a key on " + Printable(curve.GetName()) +
               ", and this one is on another curve");
    }
    const Scalar value = FromBignum(secret.get());
    if (value == 0 || !(value < curve.GetOrder()))
    {
        Refuse("expected a private key from 1 to n - 1");
    }
    return value;
}

} // namespace ns3::ecc
