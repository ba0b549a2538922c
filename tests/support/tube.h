#pragma once

#include "engine/rig.h"

namespace weightroom::test {

inline constexpr float tube_radius = 0.1F;
inline constexpr JointId tube_root = 0;
inline constexpr JointId upper_left = 1;
inline constexpr JointId lower_left = 2;
inline constexpr JointId upper_right = 3;
inline constexpr JointId lower_right = 4;

/// A closed, exactly symmetric tube along X from -1 to 1. Joints: 0 `root` at the centre; 1 `upper.L` at
/// x = 0.2 and 2 `lower.L` at x = 0.6; 3 `upper.R` and 4 `lower.R` likewise. Ring r holds vertices
/// r * sides onwards, and the two cap centres come last. No vertex has a weight.
Rig make_tube(int rings = 81, int sides = 16);

/// Weights for `make_tube` that pass from bone to bone linearly, over `blend` units around each joint.
Weights tube_weights(const Rig& tube, float blend = 0.3F);

/// A `make_tube` with its `tube_weights`.
Rig make_weighted_tube(int rings, int sides);

/// The rig with every triangle given three vertices of its own.
Rig as_soup(const Rig& rig);

void append(Mesh& mesh, const Mesh& other);

} // namespace weightroom::test
