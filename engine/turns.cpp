#include "engine/turns.h"

#include "engine/io/nodes.h"

namespace weightroom {

Vec3 any_across(Vec3 direction) {
    const Vec3 unit = normalized(direction);
    return normalized(cross(unit, std::abs(unit.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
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
    return with_transform({}, matrix).rotation;
}

} // namespace weightroom
