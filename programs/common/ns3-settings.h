// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_NS3_SETTINGS_H
#define EC_NS3_SETTINGS_H

#include "ns3/attribute.h"

#include <functional>
#include <map>
#include <string>

namespace ns3::ecc
{

/// Sets RngRun or RngSeed. Throws InputError. @return false for any other name
bool SetRngOption(const std::string& name, const std::string& value);

/// @return whether the name is that of a global value, or has the form ns3::Class::Attribute
bool IsNs3Setting(const std::string& name);

/// @return a value in a form that ns-3 cannot misread. Throws InputError if the checker refuses it.
std::string ReadAttributeText(Ptr<const AttributeChecker> checker, const std::string& value);

/// Runs a trial in a child process. If ns-3 crashes, throws InputError with the setting to blame.
void RefuseFatalSettings(const std::map<std::string, std::string>& settings,
                         const std::function<void()>& trial);

/// Sets such a value, or throws InputError where ns-3 would misread it or abort. @return the value
std::string SetNs3Setting(const std::string& name, const std::string& value);

} // namespace ns3::ecc

#endif // EC_NS3_SETTINGS_H
