// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_LOPEZ_DAHAB_GROUP_H
#define EC_LOPEZ_DAHAB_GROUP_H

#include "binary-group.h"

namespace ns3::ecc
{

/// The group law of a Koblitz curve on (X : Y : Z), where x = X/Z and y = Y/Z^2.
class LopezDahabGroup : public BinaryGroup
{
  public:
    /// Makes the group of a curve.
    explicit LopezDahabGroup(const Curve& curve);

    /// 13M + 4S, or 8M + 5S if either point is affine
    void Add(Point& r, PointView q) override;

    /// 3M + 5S
    void Double(Point& r) override;

  private:
    /// r = p1 + p2 (Al-Daoud and others)
    void AddMixed(Point& r, const Projective& p1, const Affine& p2);

    /// r = p1 + p2 (Higuchi and Takagi)
    void AddProjective(Point& r, const Projective& p1, const Projective& p2);

    /// r = r + r if the operands of an addition are equal, or O if they are opposite
    void AddVertical(Point& r, bool equal);
};

} // namespace ns3::ecc

#endif // EC_LOPEZ_DAHAB_GROUP_H
