// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_ERROR_H
#define EC_ERROR_H

#include <stdexcept>

namespace ns3::ecc
{

/// Bad input: a name, value or file that cannot be used. The text says what is allowed.
class InputError : public std::invalid_argument
{
  public:
    using std::invalid_argument::invalid_argument;
};

} // namespace ns3::ecc

#endif // EC_ERROR_H
