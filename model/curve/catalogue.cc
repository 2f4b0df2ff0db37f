// SPDX-License-Identifier: GPL-2.0-only

#include "catalogue.h"

#include "openssl-bridge.h"

#include <openssl/objects.h>

namespace ns3::ecc
{

namespace
{

/// Faye's example: y^2 = x^3 + x + 1 over F_23, whose 28 points are all multiples of (0, 1).
CurveParameters
Toy23()
{
    return {"toy23", 23, 1, 1, 0, 1, 28, 1};
}

} // namespace

std::vector<std::string>
ListCatalogue()
{
    return {"secp192k1",
            "secp192r1",
            "secp224r1",
            "secp256k1",
            "secp256r1",
            "secp384r1",
            "secp521r1",
            "sm2",
            "sect163k1",
            "sect233k1",
            "sect283k1",
            "toy23"};
}

std::optional<CurveParameters>
LookUpCurve(const std::string& name)
{
    if (name == "toy23")
    {
        return Toy23();
    }
    const int nid = FindOpenSslCurve(name == "sm2p256v1" ? "sm2" : name);
    if (nid == NID_undef)
    {
        return std::nullopt;
    }
    const OpenSslGroup group(EC_GROUP_new_by_curve_name(nid));
    CheckOpenSsl(group != nullptr);
    CurveParameters parameters = FromOpenSsl(group.get());
    if (parameters.binary && nid != NID_sect163k1 && nid != NID_sect233k1 && nid != NID_sect283k1)
    {
        return std::nullopt;
    }
    parameters.name = OBJ_nid2sn(nid);
    for (const auto& usualName : ListCatalogue())
    {
        if (FindOpenSslCurve(usualName) == nid)
        {
            parameters.name = usualName;
        }
    }
    return parameters;
}

} // namespace ns3::ecc
