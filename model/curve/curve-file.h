// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CURVE_FILE_H
#define EC_CURVE_FILE_H

#include "ns3/ec-curve.h"

namespace ns3::ecc
{

/// @return the validated curve in a text of settings or of PEM parameters. Throws InputError.
Curve ParseCurveFile(const std::string& text, const std::string& fileName);

} // namespace ns3::ecc

#endif // EC_CURVE_FILE_H
