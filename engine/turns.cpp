#include "engine/turns.h"

namespace weightroom {
namespace {

/// Shepperd's method: of the four ways to the quaternion, the one that divides by its largest component.
Quat turn_of_axes(Vec3 x, Vec3 y, Vec3 z) {
    if (x.x + y.y + z.z > 0) {
        return unit_rotation({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x > y.y && x.x > z.z) {
        return unit_rotation({1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    }
    if (y.y > z.z) {
        return unit_rotation({x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    }
    return unit_rotation({x.z + z.x, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

} // namespace

Quat unit_rotation(Quat rotation) {
    const float size = std::hypot(length({rotation.x, rotation.y, rotation.z}), rotation.w);
    return size > 0 ? Quat{rotation.x / size, rotation.y / size, rotation.z / size, rotation.w / size}
                    : Quat{};
}

Vec3 any_across(Vec3 direction) {
    constexpr float upright_cosine = 0.9F; // Any nearer to Y, and the cross product with it grows short.
    const Vec3 unit = normalized(direction);
    return normalized(cross(unit, std::abs(unit.y) < upright_cosine ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
}

float degrees_between(Vec3 a, Vec3 b) {
    return to_degrees(std::atan2(length(cross(a, b)), dot(a, b)));
}

float degrees_about(Vec3 axis, Vec3 from, Vec3 to) {
    return to_degrees(
        std::atan2(dot(axis, cross(from, to)), dot(from, to) - dot(from, axis) * dot(to, axis)));
}

Quat turn_between(Vec3 from, Vec3 to) {
    constexpr float least_sine = 1e-6F; // Below this the cross product is rounding.
    const Vec3 axis = cross(normalized(from), normalized(to));
    if (length(axis) < least_sine) {
        return dot(from, to) < 0 ? turn_about(any_across(from), 180) : Quat{};
    }
    return turn_about(normalized(axis), degrees_between(from, to));
}

Quat slerp(Quat from, Quat to, float share) {
    const Quat step = to * reversed(from);
    const Vec3 axis = Vec3{step.x, step.y, step.z} * (step.w < 0 ? -1.0F : 1.0F);
    const float degrees = 2 * to_degrees(std::atan2(length(axis), std::abs(step.w)));
    return unit_rotation(turn_about(normalized(axis), degrees * share) * from);
}

Quat turn_in(const Affine& matrix) {
    const Vec3 x = normalized(matrix.x);
    const Vec3 y = normalized(matrix.y);
    const Vec3 z = normalized(matrix.z);
    return turn_of_axes(dot(x, cross(y, z)) < 0 ? -x : x, y, z);
}

} // namespace weightroom
