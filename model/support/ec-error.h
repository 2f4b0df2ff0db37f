// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ERROR_H
#define EC_ERROR_H

#include <stdexcept>

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-errors
/// @{

/// Bad input: a name, value or file that cannot be used. The text says what is allowed.
class InputError : public std::invalid_argument
{
  public:
    using std::invalid_argument::invalid_argument;
};

/// Settings that are each valid, but cannot work together.
class ConflictError : public InputError
{
  public:
    using InputError::InputError;
};

/// A ciphertext, point or tag from a peer that must be refused. The settings are not at fault.
class RejectedError : public InputError
{
  public:
    using InputError::InputError;
};

/// @}

} // namespace ns3::ecc

#endif // EC_ERROR_H
