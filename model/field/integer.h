// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_INTEGER_H
#define EC_INTEGER_H

#include "ns3/ec-scalar.h"

#include <gmpxx.h>

namespace ns3::ecc
{

static_assert(GMP_NUMB_BITS == 64, "ec-elgamal needs a 64-bit machine");

/// A signed integer of any size, for work outside the inner loops.
using Integer = mpz_class;

/// @return the limbs as GMP's type, which has the same layout
inline mp_limb_t*
ToGmp(uint64_t* limbs)
{
    return reinterpret_cast<mp_limb_t*>(limbs);
}

/// @return the limbs as GMP's type, which has the same layout
inline const mp_limb_t*
ToGmp(const uint64_t* limbs)
{
    return reinterpret_cast<const mp_limb_t*>(limbs);
}

/// @return the same value
Integer ToInteger(const Scalar& value);

/// @return the same value. Throws InputError if it is negative or too wide.
Scalar ToScalar(const Integer& value);

/// @return the value of decimal or 0x hex text of any sign and size. Throws InputError.
Integer ParseInteger(const std::string& text);

/// @return the residue in [0, modulus)
Integer Mod(const Integer& value, const Integer& modulus);

/// @return base^exponent mod modulus; an exponent of -1 gives the inverse, which must exist
Integer PowMod(const Integer& base, const Integer& exponent, const Integer& modulus);

} // namespace ns3::ecc

#endif // EC_INTEGER_H
