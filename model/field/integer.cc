// SPDX-License-Identifier: GPL-2.0-only

#include "integer.h"

#include "../support/text.h"

#include "ns3/ec-error.h"

#include <algorithm>

namespace ns3::ecc
{

Integer
ToInteger(const Scalar& value)
{
    mpz_t view;
    return Integer(mpz_roinit_n(view, ToGmp(value.limbs.data()), Scalar::LIMBS));
}

Scalar
ToScalar(const Integer& value)
{
    if (value < 0 || mpz_size(value.get_mpz_t()) > Scalar::LIMBS)
    {
        throw InputError("expected an integer from 0 to 2^" + std::to_string(64 * Scalar::LIMBS) +
                         " - 1");
    }
    Scalar scalar;
    mpz_export(scalar.limbs.data(), nullptr, -1, sizeof(uint64_t), 0, 0, value.get_mpz_t());
    return scalar;
}

Integer
ParseInteger(const std::string& text)
{
    std::string digits = ToLower(Trim(text));
    const bool negative = digits.rfind('-', 0) == 0;
    if (negative || digits.rfind('+', 0) == 0)
    {
        digits.erase(0, 1);
    }
    const bool hex = digits.rfind("0x", 0) == 0;
    if (hex)
    {
        // Standards print hex in groups.
        digits.erase(0, 2);
        digits.erase(std::remove_if(digits.begin(),
                                    digits.end(),
                                    [](char c) { return c == ' ' || c == '\t' || c == ':'; }),
                     digits.end());
    }
    if (digits.empty() ||
        digits.find_first_not_of(hex ? "0123456789abcdef" : "0123456789") != std::string::npos)
    {
        throw InputError("expected an integer, in decimal or as 0x and hex digits");
    }
    const Integer magnitude(digits, hex ? 16 : 10);
    return negative ? -magnitude : magnitude;
}

Integer
Mod(const Integer& value, const Integer& modulus)
{
    Integer residue;
    mpz_mod(residue.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t());
    return residue;
}

Integer
PowMod(const Integer& base, const Integer& exponent, const Integer& modulus)
{
    Integer power;
    mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
    return power;
}

} // namespace ns3::ecc
