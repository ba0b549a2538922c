#pragma once

// What the two searches for bleeds share.

#include "engine/diagnose/detectors.h"

namespace weightroom {

/// Stray weight is followed down to this.
inline constexpr float fringe_weight = 0.02F;

/// More than painting the two sides by hand leaves between them.
inline constexpr float witnessed_weight = 0.075F;

/// The joint that the skin would follow without this one.
JointId host_of(const Patient& patient, std::span<const PointId> points, JointId joint);

/// The joint's weight here, if the other side of the body has next to none. 0 where that side is no witness.
float unmatched_weight(const Patient& patient, PointId point, JointId joint);

/// A bleed of that joint on those points, with its pose and its words.
Finding describe_bleed(const Patient& patient, JointId joint, std::vector<PointId> points);

} // namespace weightroom
