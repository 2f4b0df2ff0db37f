// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CIPHER_H
#define EC_CIPHER_H

#include "ns3/ec-elgamal-application.h"

namespace ns3::ecc
{

/// The attributes that both ends of a flow must share, resolved from their names.
struct EcElGamalApplication::Cipher
{
    /// Throws InputError.
    explicit Cipher(const EcElGamalApplication& application)
        : curve(Curve::Find(application.m_curve)),
          coordinates(ParseCoordinates(application.m_coordinates)),
          scheme(MakeElGamal(curve))
    {
        curve.MakeGroup(coordinates); // refuses a system that the curve lacks
        format.flags = EcElGamalHeader::FLAG_COMPRESSED;
        format.fieldBytes = curve.GetFieldBytes();
    }

    /// @return whether a header announces this format
    bool Matches(const EcElGamalHeader::Fields& fields) const
    {
        return fields.scheme == format.scheme && fields.flags == format.flags &&
               fields.fieldBytes == format.fieldBytes;
    }

    /// @return the size of what follows the header in a whole message
    uint64_t GetBodyBytes(uint64_t plaintextBytes) const
    {
        return scheme->GetCiphertextBytes(plaintextBytes);
    }

    Curve curve;                    ///< The curve
    Coordinates coordinates;        ///< This end's choice; the other's may differ
    std::unique_ptr<Scheme> scheme; ///< Encrypts and decrypts
    EcElGamalHeader::Fields format; ///< The fields that all headers share
};

} // namespace ns3::ecc

#endif // EC_CIPHER_H
