// Reading a joint's bend, swing and twist back from its matrices, to drive a corrective.

#include <algorithm>

#include "engine/shapes/blend_shape.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

float degrees_outside(const Motion& motion, float degrees) {
    return std::abs(degrees - std::clamp(degrees, motion.min_degrees, motion.max_degrees));
}

/// The bend and the twist that are left of a turn once this swing is taken out of it.
Pose::Angles angles_given_swing(const Joint& joint, Quat turn, float swing) {
    const Vec3 bend_axis = joint.motion(Axis::bend).axis;
    const Vec3 twist_axis = joint.motion(Axis::twist).axis;
    const Quat unswung = turn_about(joint.motion(Axis::swing).axis, -swing) * turn;
    const float bend = degrees_about(bend_axis, twist_axis, rotate(unswung, twist_axis));
    const Vec3 across = any_across(twist_axis);
    return {bend, swing,
            degrees_about(twist_axis, across, rotate(turn_about(bend_axis, -bend) * unswung, across))};
}

/// A turn is a twist, a bend and a swing in two ways. Neither a twist nor a bend changes the angle between
/// their own two axes, so that angle gives both swings. This is the one that better fits the joint's ranges.
float swing_within(const Joint& joint, Quat turn) {
    // Below this the limb lies along the swing's axis: a swing is a twist.
    constexpr float least_lever = 1e-3F;
    const Vec3 axis = joint.motion(Axis::swing).axis;
    const Vec3 hinge = joint.motion(Axis::bend).axis;
    const Vec3 limb = rotate(turn, joint.motion(Axis::twist).axis);
    const float lever = length(cross(axis, hinge)) * length(cross(axis, limb));
    if (lever < least_lever) {
        const Motion& range = joint.motion(Axis::swing);
        return std::clamp(degrees_about(axis, hinge, rotate(turn, hinge)), range.min_degrees,
                          range.max_degrees);
    }
    const float wanted = dot(hinge, joint.motion(Axis::twist).axis) - dot(axis, hinge) * dot(axis, limb);
    const float apart = to_degrees(std::acos(std::clamp(wanted / lever, -1.0F, 1.0F)));
    const auto misfit = [&](float swing) {
        constexpr float for_smallness = 0.01F; // Decides between two that both fit.
        const Pose::Angles angles = angles_given_swing(joint, turn, swing);
        float sum = 0;
        for (std::size_t at = 0; at < angles.size(); ++at) {
            sum += degrees_outside(joint.motions[at], angles[at]) + for_smallness * std::abs(angles[at]);
        }
        return sum;
    };
    const float one = std::remainder(degrees_about(axis, hinge, limb) - apart, 360.0F);
    const float other = std::remainder(degrees_about(axis, hinge, limb) + apart, 360.0F);
    return misfit(one) <= misfit(other) ? one : other;
}

} // namespace

float measured_degrees(const Skeleton& skeleton, std::span<const Affine> matrices, JointId joint, Axis axis) {
    // Where the limb passes near the swing's axis, a slight wobble reads as a swing of up to 90°. So a swing
    // is believed less as it goes beyond its range, and from this far beyond not at all.
    constexpr float doubt_degrees = 45;
    const Joint& turned = skeleton[joint];
    const Quat above = turned.parent ? turn_in(matrices[*turned.parent]) : Quat{};
    const Quat turn = reversed(above) * turn_in(matrices[joint]);
    const float swing = swing_within(turned, turn);
    if (axis == Axis::swing) {
        return swing;
    }
    const Motion& range = turned.motion(Axis::swing);
    const float believed = std::clamp(swing, range.min_degrees, range.max_degrees) *
                           (1 - saturated(degrees_outside(range, swing) / doubt_degrees));
    return angles_given_swing(turned, turn, believed)[static_cast<std::size_t>(axis)];
}

} // namespace weightroom
