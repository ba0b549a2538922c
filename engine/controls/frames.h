#pragma once

// Taking a bone's posed axes apart, and putting them together again.

#include <array>

#include "engine/turns.h"

namespace weightroom::solving {

/// Turns by these degrees about X, then Y, then Z.
Quat euler_turn(Vec3 degrees);

/// Both sets of degrees for which `euler_turn` gives these unit axes. The one with the smaller angles is
/// first.
std::array<Vec3, 2> euler_choices(const Affine& axes);

inline Vec3 euler_of(Quat turn) {
    return euler_choices(compose({}, turn))[0];
}

inline Vec3 sizes_of(const Affine& frame) {
    return {length(frame.x), length(frame.y), length(frame.z)};
}

/// With its axes at these lengths.
inline Affine resized(const Affine& frame, Vec3 sizes) {
    return {normalized(frame.x) * sizes.x, normalized(frame.y) * sizes.y, normalized(frame.z) * sizes.z,
            frame.origin};
}

/// With square axes and the same volume. Y stays as it is, and X and Z give way equally.
Affine unsheared(const Affine& frame);

/// Part of the way from one to the other: the place and the stretch in a line, and the turn along its arc.
Affine blended(const Affine& from, const Affine& to, float share);

/// `turn_between`, made exact for directions that are nearly opposite too.
inline Quat aiming(Vec3 from, Vec3 to) {
    const Quat rough = turn_between(from, to);
    return turn_between(rotate(rough, from), to) * rough;
}

/// From -180 to 180: how much of a turn is about that unit axis.
float twist_degrees(Quat turn, Vec3 axis);

} // namespace weightroom::solving
