#pragma once

// Rotations, beyond what the kernels need.

#include "engine/math.h"

namespace weightroom {

inline Quat reversed(Quat turn) {
    return {-turn.x, -turn.y, -turn.z, turn.w};
}

/// Scaled to unit length; no rotation, if it has no length.
Quat unit_rotation(Quat rotation);

/// A unit vector at right angles to a direction.
Vec3 any_across(Vec3 direction);

/// From 0 to 180. Exact for directions that are nearly the same, too.
float degrees_between(Vec3 a, Vec3 b);

/// From -180 to 180: the turn about a unit axis that takes `from` to `to`, as seen along it.
float degrees_about(Vec3 axis, Vec3 from, Vec3 to);

/// The shortest turn that takes one direction to another. None, if either is zero.
Quat turn_between(Vec3 from, Vec3 to);

/// By the shorter way.
Quat slerp(Quat from, Quat to, float share);

/// A matrix's rotation, without its scale. One that mirrors is taken to have a negative scale along X.
Quat turn_in(const Affine& matrix);

/// A turn that leaves `pivot` where it is.
inline Affine turn_at(Vec3 pivot, Quat turn) {
    return compose(pivot - rotate(turn, pivot), turn);
}

} // namespace weightroom
