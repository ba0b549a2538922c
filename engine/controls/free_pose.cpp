#include "engine/controls/free_pose.h"

#include <algorithm>

#include "engine/controls/frames.h"

namespace weightroom::solving {
namespace {

/// Of a turn that was worked out, and not set: less than this is rounding.
constexpr float rounding_degrees = 2e-4F;

Quat turn_by(const Joint& joint, const Pose::Angles& angles) {
    const auto turn = [&](Axis axis) {
        return turn_about(joint.motion(axis).axis, angles[static_cast<std::size_t>(axis)]);
    };
    return turn(Axis::swing) * turn(Axis::bend) * turn(Axis::twist);
}

float without_rounding(float degrees) {
    return std::abs(degrees) < rounding_degrees ? 0 : degrees;
}

/// The bend, swing and twist within the joint's ranges that come nearest to a turn.
Pose::Angles angles_toward(const Joint& joint, Quat turn) {
    const Vec3 twist = joint.motion(Axis::twist).axis;
    const Vec3 bend = joint.motion(Axis::bend).axis;
    const Affine axes{twist, bend, cross(twist, bend), {}};
    const float swing_sign = dot(axes.z, joint.motion(Axis::swing).axis) < 0 ? -1.0F : 1.0F;
    const auto nearness = [&](const Pose::Angles& angles) {
        return std::abs((reversed(turn_by(joint, angles)) * turn).w);
    };
    std::array<Pose::Angles, 2> choices{};
    const std::array<Vec3, 2> eulers = euler_choices(inverse(axes) * compose({}, turn) * axes);
    for (std::size_t choice = 0; choice < 2; ++choice) {
        const Pose::Angles free{eulers[choice].y, eulers[choice].z * swing_sign, eulers[choice].x};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Motion& motion = joint.motions[axis];
            choices[choice][axis] =
                std::clamp(without_rounding(free[axis]), motion.min_degrees, motion.max_degrees);
        }
    }
    return nearness(choices[1]) > nearness(choices[0]) ? choices[1] : choices[0];
}

} // namespace

void set_shift(Shifts& shifts, JointId joint, const Shift& shift) {
    if (shift == Shift{}) {
        shifts.erase(joint);
    } else {
        shifts[joint] = shift;
    }
}

void pose_joint_as(const Armature& armature, Pose& pose, Shifts& shifts, JointId joint, const Affine& parent,
                   const Affine& matrix) {
    constexpr float rounding_share = 1e-5F; // Of the bone's length.
    const Joint& posed = armature.skeleton[joint];
    const Affine rest = bone_frame(armature, joint);
    const Affine frame = inverse(parent) * matrix * rest;
    const Quat wanted = turn_in(unsheared(frame));
    const Pose::Angles angles = angles_toward(posed, wanted * reversed(turn_in(rest)));
    for (const Axis axis : all_axes) {
        pose.set(joint, axis, angles[static_cast<std::size_t>(axis)]);
    }
    Shift shift = shifts.contains(joint) ? shifts.at(joint) : Shift{};
    const Vec3 left = euler_of(reversed(turn_by(posed, angles) * turn_in(rest)) * wanted);
    shift.turn = {without_rounding(left.x), without_rounding(left.y), without_rounding(left.z)};
    const Vec3 move = frame.origin - posed.head;
    if (distance(move, shift.move) > rounding_share * distance(posed.head, mean_tip(posed))) {
        shift.move = move;
    }
    set_shift(shifts, joint, shift);
}

} // namespace weightroom::solving

namespace weightroom {

std::vector<Affine> free_matrices(const Armature& armature, const Pose& pose, const Shifts& shifts,
                                  std::span<const Affine> under) {
    const Skeleton& skeleton = armature.skeleton;
    std::vector<Affine> matrices(skeleton.size());
    // What no angle or shift reaches keeps the clip's matrix to the bit.
    std::vector<bool> changed(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        const auto parent = skeleton[joint].parent;
        const Affine above = solving::parent_matrix(skeleton, matrices, joint);
        Affine& matrix = matrices[joint];
        changed[joint] = parent && changed[*parent];
        if (joint >= under.size()) {
            matrix = above;
        } else if (changed[joint] && *parent < under.size()) {
            matrix = above * inverse(under[*parent]) * under[joint];
        } else {
            matrix = changed[joint] ? above * under[joint] : under[joint];
        }
        if (const auto angles = pose.turned().find(joint); angles != pose.turned().end()) {
            matrix =
                matrix * turn_at(skeleton[joint].head, solving::turn_by(skeleton[joint], angles->second));
            changed[joint] = true;
        }
        if (const auto found = shifts.find(joint); found != shifts.end()) {
            const Shift& shift = found->second;
            if (shift.turn != Vec3{} || shift.scale != Shift{}.scale) {
                const Affine rest = bone_frame(armature, joint);
                matrix =
                    matrix * rest * compose({}, solving::euler_turn(shift.turn), shift.scale) * inverse(rest);
            }
            matrix.origin += transform_direction(above, shift.move);
            changed[joint] = true;
        }
    }
    return matrices;
}

} // namespace weightroom
