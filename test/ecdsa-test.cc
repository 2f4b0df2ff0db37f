// SPDX-License-Identifier: GPL-2.0-only

// OpenSSL's EVP layer signs with the SM2 scheme on that curve, so its older ECDSA calls are used.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "../model/curve/openssl-bridge.h"
#include "../model/field/integer.h"
#include "checks.h"

namespace ns3::ecc
{

namespace
{

using Signature = OpenSslPtr<ECDSA_SIG, ECDSA_SIG_free>;

void
CheckCurve(Checks& check, const Curve& curve, size_t digestBytes)
{
    const auto group = curve.MakeGroup();
    const RandomBytes random = SeededBytes(digestBytes);
    const KeyPair keys = MakeKeyPair(curve, RandomScalar(curve, random));
    const size_t half = GetSignatureBytes(curve) / 2;
    Bytes digest(digestBytes);
    random(digest.data(), digest.size());

    const OpenSslPtr<EC_KEY, EC_KEY_free> theirKey(EC_KEY_new());
    const auto [x, y] = group->ToAffine(keys.publicKey);
    CheckOpenSsl(EC_KEY_set_group(theirKey.get(), ToOpenSsl(curve.GetParameters()).get()));
    CheckOpenSsl(EC_KEY_set_private_key(theirKey.get(), ToBignum(keys.secret).get()));
    CheckOpenSsl(EC_KEY_set_public_key_affine_coordinates(theirKey.get(),
                                                          ToBignum(x).get(),
                                                          ToBignum(y).get()));
    const Signature made(ECDSA_do_sign(digest.data(), digest.size(), theirKey.get()));
    CheckOpenSsl(made != nullptr);
    Bytes theirs(2 * half);
    BN_bn2binpad(ECDSA_SIG_get0_r(made.get()), theirs.data(), half);
    BN_bn2binpad(ECDSA_SIG_get0_s(made.get()), theirs.data() + half, half);

    for (const auto& name : ListAlgorithms())
    {
        const std::string label = name + " on " + curve.GetName();
        if (!FindAlgorithm(name).RunsOn(curve))
        {
            continue;
        }
        if (!FindAlgorithm(name).isDouble)
        {
            const auto multiplier = MakeMultiplier(name, curve);
            multiplier->Prepare(*group, curve.GetGenerator());
            const Bytes ours = SignDigest(*group, *multiplier, keys.secret, digest, random);
            const Signature signature(ECDSA_SIG_new());
            ECDSA_SIG_set0(signature.get(),
                           BN_bin2bn(ours.data(), half, nullptr),
                           BN_bin2bn(ours.data() + half, half, nullptr));
            check.Equal(
                ECDSA_do_verify(digest.data(), digest.size(), signature.get(), theirKey.get()),
                1,
                "OpenSSL accepts " + label);
            continue;
        }
        const auto method = MakeDoubleMultiplier(name, curve);
        method->Prepare(*group, curve.GetGenerator(), keys.publicKey);
        check.True(VerifyDigest(*group, *method, digest, theirs), label + " accepts OpenSSL's");
        Bytes other = digest;
        other[0] ^= 0x80;
        check.True(!VerifyDigest(*group, *method, other, theirs), "another digest");
        for (const Scalar& bad : {Scalar(0), curve.GetOrder(), Scalar(1)})
        {
            for (const size_t at : {size_t{0}, half})
            {
                Bytes forged = theirs;
                bad.ToBytes(&forged[at], half);
                check.True(!VerifyDigest(*group, *method, digest, forged), "r or s is changed");
            }
        }
        check.True(!VerifyDigest(*group, *method, digest, {}), "no signature");
    }
}

void
BothDirections(Checks& check)
{
    for (const auto& name : Curve::List())
    {
        if (name == "toy23")
        {
            check.Refuses([&] { GetSignatureBytes(Curve::Find(name)); }, "prime order");
        }
        for (size_t digestBytes = 32; name != "toy23" && digestBytes <= 64; digestBytes += 32)
        {
            CheckCurve(check, Curve::Find(name), digestBytes);
        }
    }
}

CheckSuite g_suite("ecdsa", {{"both directions with OpenSSL", BothDirections}});

} // namespace

} // namespace ns3::ecc
