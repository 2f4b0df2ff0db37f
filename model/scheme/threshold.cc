// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "mod-order.h"
#include "operand.h"

#include "ns3/ec-error.h"
#include "ns3/ec-threshold.h"

#include <string_view>

namespace ns3::ecc
{

namespace
{

size_t
CountBytes(const Scalar& value)
{
    return (value.GetBitLength() + 7) / 8;
}

void
AppendScalar(const Scalar& value, size_t size, Bytes& out)
{
    out.resize(out.size() + size);
    value.ToBytes(&out[out.size() - size], size);
}

/**
 * Fiat and Shamir's challenge. It covers the whole statement as well as the commitments, or a
 * trustee could choose D after seeing it.
 * @param points the trustee's key, C1, D, wG and wC1. They are made affine.
 */
Scalar
HashChallenge(Group& group, std::vector<Point>& points)
{
    constexpr std::string_view label = "ec-elgamal decryption share 1";
    const Curve& curve = group.GetCurve();
    const CurveParameters& p = curve.GetParameters();
    Bytes transcript(label.begin(), label.end());
    for (const Scalar& parameter : {p.modulus, p.a, p.b, p.gx, p.gy})
    {
        AppendScalar(parameter, CountBytes(p.modulus), transcript);
    }
    group.Normalize(points);
    for (const Point& point : points)
    {
        EncodePoint(group, point, true, transcript);
    }
    const Bytes digest = HashBytes(group, transcript);
    return ToScalar(ToInteger(Scalar::FromBytes(digest.data(), digest.size())) %
                    ToInteger(curve.GetOrder()));
}

/**
 * @return Lagrange's weight at 0 for each index i: the product of j / (j - i) over the others.
 *         The weights are built up over one denominator, so that one inversion serves them all.
 */
std::vector<Scalar>
GetWeights(Group& group, const std::vector<Integer>& indices)
{
    ModOrder modN(group);
    // Weight i is the product of all indices, divided by d_i = i * (the product of all j - i).
    Integer all = 1;
    std::vector<Integer> denominators;
    std::vector<Integer> before{1}; // the product of the denominators before each
    for (const Integer& i : indices)
    {
        Integer denominator = i;
        for (const Integer& j : indices)
        {
            denominator = j == i ? denominator : modN.Mul(denominator, modN.Add(j, -i));
        }
        all = modN.Mul(all, i);
        denominators.push_back(denominator);
        before.push_back(modN.Mul(before.back(), denominator));
    }
    Integer quotient = modN.Mul(all, modN.Invert(before.back()));
    std::vector<Scalar> weights(indices.size());
    for (size_t i = indices.size(); i-- > 0;)
    {
        weights[i] = ToScalar(modN.Mul(quotient, before[i]));
        quotient = modN.Mul(quotient, denominators[i]);
    }
    return weights;
}

} // namespace

std::vector<KeyShare>
DealKey(const Curve& curve,
        const Scalar& secret,
        uint32_t threshold,
        uint32_t trustees,
        const RandomBytes& random)
{
    CheckAdditive(curve, 1);
    if (threshold < 1 || threshold > trustees)
    {
        throw InputError("expected a threshold from 1 to the number of trustees");
    }
    if (!(Scalar(trustees) < curve.GetOrder()))
    {
        throw ConflictError(std::to_string(trustees) + " trustees cannot run on " +
                            Printable(curve.GetName()) + "; expected fewer than its order, " +
                            curve.GetOrder().ToString());
    }
    std::vector<Integer> coefficients; // from the highest power down
    while (coefficients.size() + 1 < threshold)
    {
        coefficients.push_back(ToInteger(RandomScalar(curve, random)));
    }
    coefficients.push_back(ToInteger(secret));
    const Integer n = ToInteger(curve.GetOrder());
    std::vector<KeyShare> shares;
    while (shares.size() < trustees)
    {
        const auto index = static_cast<uint32_t>(shares.size() + 1);
        Integer value;
        for (const Integer& coefficient : coefficients)
        {
            value = (value * index + coefficient) % n;
        }
        shares.push_back({index, MakeKeyPair(curve, ToScalar(value))});
    }
    return shares;
}

size_t
GetShareBytes(const Curve& curve, bool compressed)
{
    return GetEncodedBytes(curve, compressed) + 2 * CountBytes(curve.GetOrder());
}

DecryptionShare
MakeShare(Group& group,
          const Multiplier& generator,
          Multiplier& multiplier,
          const KeyShare& mine,
          const Point& c1,
          const RandomBytes& random)
{
    const Scalar w = RandomScalar(group.GetCurve(), random);
    multiplier.Prepare(group, c1, 2);
    std::vector<Point> points{mine.keys.publicKey,
                              c1,
                              multiplier.Multiply(group, mine.keys.secret),
                              generator.Multiply(group, w),
                              multiplier.Multiply(group, w)};
    const Scalar c = HashChallenge(group, points);
    ModOrder modN(group);
    const Integer z = modN.Add(ToInteger(w), modN.Mul(ToInteger(c), ToInteger(mine.keys.secret)));
    return {points[2], c, ToScalar(z)};
}

bool
CheckShare(Group& group,
           DoubleMultiplier& multiplier,
           const Point& trusteeKey,
           const Point& c1,
           const DecryptionShare& share)
{
    const Curve& curve = group.GetCurve();
    if (!(share.challenge < curve.GetOrder()) || !(share.response < curve.GetOrder()))
    {
        return false;
    }
    // The commitment wB is zB - c(f(i) B), for B = G and for B = C1.
    const auto recommit = [&](const Point& base, Point product) {
        group.Normalize(product);
        group.Negate(product);
        multiplier.Prepare(group, base, product);
        return multiplier.Multiply(group, share.response, share.challenge);
    };
    std::vector<Point> points{trusteeKey,
                              c1,
                              share.point,
                              recommit(curve.GetGenerator(), trusteeKey),
                              recommit(c1, share.point)};
    return HashChallenge(group, points) == share.challenge;
}

Bytes
EncodeShare(Group& group, const DecryptionShare& share, bool compressed)
{
    const size_t width = CountBytes(group.GetCurve().GetOrder());
    Bytes bytes;
    EncodePoint(group, share.point, compressed, bytes);
    AppendScalar(share.challenge, width, bytes);
    AppendScalar(share.response, width, bytes);
    return bytes;
}

DecryptionShare
DecodeShare(Group& group, const Bytes& bytes, bool compressed)
{
    const Curve& curve = group.GetCurve();
    if (bytes.size() != GetShareBytes(curve, compressed))
    {
        throw RejectedError("the share has the wrong length");
    }
    const size_t pointBytes = GetEncodedBytes(curve, compressed);
    const size_t width = CountBytes(curve.GetOrder());
    const DecryptionShare share{DecodePoint(group, bytes.data(), pointBytes),
                                Scalar::FromBytes(&bytes[pointBytes], width),
                                Scalar::FromBytes(&bytes[pointBytes + width], width)};
    if (!(share.challenge < curve.GetOrder()) || !(share.response < curve.GetOrder()))
    {
        throw RejectedError("a number in the share's proof is not below n");
    }
    return share;
}

Point
UnmaskWithShares(Group& group,
                 MultiMultiplier& multiplier,
                 const ValueCiphertext& ciphertext,
                 const std::map<uint32_t, Point>& sharesByIndex)
{
    CheckAdditive(group.GetCurve(), 1);
    if (sharesByIndex.empty() || sharesByIndex.count(0) > 0 ||
        !(Scalar(sharesByIndex.rbegin()->first) < group.GetCurve().GetOrder()))
    {
        throw InputError("expected at least one share, each with an index from 1 to n - 1");
    }
    std::vector<Integer> indices;
    std::vector<Point> points;
    for (const auto& [index, point] : sharesByIndex)
    {
        indices.emplace_back(index);
        points.push_back(point);
    }
    multiplier.Prepare(group, points);
    Point point = ToOperand(group, ciphertext.c2);
    group.Subtract(point, multiplier.Multiply(group, GetWeights(group, indices)));
    return point;
}

} // namespace ns3::ecc
