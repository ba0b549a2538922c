#include "engine/controls/frames.h"

#include <utility>

namespace weightroom::solving {
namespace {

Affine mixed(const Affine& a, const Affine& b, float share) {
    return {lerp(a.x, b.x, share), lerp(a.y, b.y, share), lerp(a.z, b.z, share),
            lerp(a.origin, b.origin, share)};
}

/// The turn that is nearest to a matrix, by Higham's iteration: the mean of it and its inverse transpose.
Quat nearest_turn(Affine m) {
    constexpr int rounds = 8; // Enough for axes whose lengths differ ten-thousandfold.
    for (int round = 0; round < rounds; ++round) {
        const float volume = dot(m.x, cross(m.y, m.z));
        if (volume == 0) {
            break;
        }
        const float size = std::cbrt(volume);
        m = {m.x / size, m.y / size, m.z / size, {}};
        m = mixed(m, {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y), {}}, 0.5F);
    }
    return turn_in(m);
}

/// Between turns under 1.6° apart Blender goes along the chord and not the arc, which costs it up to 0.0001.
/// This does too, so that the two agree more closely than that.
Quat turn_part_way(Quat from, Quat to, float share) {
    constexpr float chord_cosine = 0.9999F;
    const float cosine = (to * reversed(from)).w;
    if (std::abs(cosine) < chord_cosine) {
        return slerp(from, to, share);
    }
    const float part = std::copysign(share, cosine);
    const Vec3 axis = Vec3{from.x, from.y, from.z} * (1 - share) + Vec3{to.x, to.y, to.z} * part;
    return {axis.x, axis.y, axis.z, from.w * (1 - share) + to.w * part};
}

/// Each angle moved by whole turns to lie between -180 and 180.
Vec3 wrapped(Vec3 degrees) {
    return {std::remainder(degrees.x, 360.0F), std::remainder(degrees.y, 360.0F),
            std::remainder(degrees.z, 360.0F)};
}

float summed_size(Vec3 v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

} // namespace

Quat euler_turn(Vec3 degrees) {
    return turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) *
           turn_about({1, 0, 0}, degrees.x);
}

std::array<Vec3, 2> euler_choices(const Affine& axes) {
    constexpr float gimbal_lock = 2e-6F;      // A cosine of the Y angle that is only rounding.
    constexpr float near_gimbal_lock = 0.01F; // One that magnifies rounding a hundredfold.
    const float level = std::hypot(axes.x.x, axes.x.y);
    const float z = level > gimbal_lock ? std::atan2(axes.x.y, axes.x.x) : 0;
    // Near a gimbal lock X is read after Z is undone, so that it makes up for any error in Z. Elsewhere it is
    // read as Blender does, which differs for sheared axes.
    const Vec3 across{-std::sin(z), std::cos(z), 0};
    const float x = level > near_gimbal_lock ? std::atan2(axes.y.z, axes.z.z)
                                             : std::atan2(-dot(axes.z, across), dot(axes.y, across));
    Vec3 first{to_degrees(x), to_degrees(std::atan2(-axes.x.z, level)), to_degrees(z)};
    Vec3 second = wrapped({first.x + 180, 180 - first.y, first.z + 180});
    if (summed_size(second) < summed_size(first)) {
        std::swap(first, second);
    }
    return {first, second};
}

Affine unsheared(const Affine& frame) {
    const Vec3 along = normalized(frame.y);
    const Vec3 x = frame.x - along * dot(frame.x, along);
    const Vec3 z = frame.z - along * dot(frame.z, along);
    const Vec3 between = normalized(normalized(x) + normalized(z));
    const Vec3 apart = normalized(normalized(x) - normalized(z));
    const float keep = std::sqrt(length(cross(normalized(x), normalized(z))));
    return {normalized(between + apart) * length(x) * keep, frame.y,
            normalized(between - apart) * length(z) * keep, frame.origin};
}

Affine blended(const Affine& from, const Affine& to, float share) {
    if (share >= 1) {
        return to;
    }
    const Quat first = nearest_turn(from);
    const Quat last = nearest_turn(to);
    const Affine stretch =
        mixed(compose({}, reversed(first)) * from, compose({}, reversed(last)) * to, share);
    Affine result = compose({}, turn_part_way(first, last, share)) * stretch;
    result.origin = lerp(from.origin, to.origin, share);
    return result;
}

float twist_degrees(Quat turn, Vec3 axis) {
    return std::remainder(2 * to_degrees(std::atan2(dot({turn.x, turn.y, turn.z}, axis), turn.w)), 360.0F);
}

} // namespace weightroom::solving
