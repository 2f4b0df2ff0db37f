// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CATALOGUE_H
#define EC_CATALOGUE_H

#include "ns3/ec-curve.h"

namespace ns3::ecc
{

/// @return the names of the curves that the papers use
std::vector<std::string> ListCatalogue();

/// @return the parameters for a lower-case name of the catalogue's or of OpenSSL's, if there are
/// any
std::optional<CurveParameters> LookUpCurve(const std::string& name);

} // namespace ns3::ecc

#endif // EC_CATALOGUE_H
