#include "engine/controls/rules.h"

#include <algorithm>

#include "engine/controls/frames.h"
#include "engine/controls/free_pose.h"

namespace weightroom::solving {
namespace {

/// `chosen` on the rule's axes, and `kept` on the others.
Vec3 on_axes(const Constraint& rule, Vec3 chosen, Vec3 kept) {
    return {rule.axes[0] ? chosen.x : kept.x, rule.axes[1] ? chosen.y : kept.y,
            rule.axes[2] ? chosen.z : kept.z};
}

Vec3 limited(const Constraint& rule, Vec3 value) {
    return on_axes(rule, least_of(most_of(value, rule.least), rule.most), value);
}

std::array<Vec3, 2> eulers_in(const Affine& frame) {
    return euler_choices(resized(frame, {1, 1, 1}));
}

/// How far apart Blender 3.4 takes two sets of Euler angles to be. It goes the short way round only for an
/// angle that is nearly a whole turn out, or one that is over half a turn out while the others are near.
float euler_gap(Vec3 degrees) {
    constexpr float nearly_whole_radians = 5.1F;
    constexpr float over_half_radians = 3.2F;
    constexpr float near_radians = 1.6F;
    std::array gaps{degrees.x, degrees.y, degrees.z};
    for (float& gap : gaps) {
        gap = std::abs(to_radians(gap));
        gap = gap > nearly_whole_radians ? 2 * pi - gap : gap;
    }
    std::sort(gaps.begin(), gaps.end());
    const bool alone = gaps[2] > over_half_radians && gaps[1] < near_radians;
    return gaps[0] + gaps[1] + (alone ? 2 * pi - gaps[2] : gaps[2]);
}

Affine with_rotation_copied(const Constraint& rule, const Affine& owner, const Affine& target) {
    // Which of the target's two sets of angles is meant matters as soon as an axis is left out.
    const Vec3 own = eulers_in(owner)[0];
    const std::array<Vec3, 2> choices = eulers_in(unsheared(target));
    const bool second = euler_gap(choices[1] - own) < euler_gap(choices[0] - own);
    return compose(owner.origin, euler_turn(on_axes(rule, choices[second ? 1 : 0], own)), sizes_of(owner));
}

Affine with_rotation_limited(const Constraint& rule, const Affine& owner) {
    const Affine square = unsheared(owner);
    return compose(owner.origin, euler_turn(limited(rule, eulers_in(square)[0])), sizes_of(square));
}

Vec3 direction_of(BoneAxis axis) {
    constexpr std::array<Vec3, all_bone_axes.size()> directions{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    return directions[static_cast<std::size_t>(axis)];
}

/// Zero when only rounding parts the two, as it does after a copy of the same target's location.
Vec3 direction_to(const Affine& owner, Vec3 place) {
    constexpr float rounding_share = 1e-5F; // Of the distance from the origin.
    const Vec3 way = place - owner.origin;
    return length(way) > rounding_share * length(place) ? normalized(way) : Vec3{};
}

Affine tracking(const Constraint& rule, const Affine& owner, Vec3 place) {
    const Vec3 axis = transform_direction(owner, direction_of(rule.track));
    return turn_at(owner.origin, aiming(axis, direction_to(owner, place))) * owner;
}

Affine tracking_upright(const Constraint& rule, const Affine& owner, Vec3 place) {
    const Vec3 ahead = direction_to(owner, place);
    const Vec3 level = cross(ahead, {0, 1, 0});
    if (level == Vec3{}) {
        // Straight up or down, no side is the upper one.
        return tracking(rule, owner, place);
    }
    const Quat aim = aiming(direction_of(rule.track), ahead);
    const float roll =
        degrees_about(ahead, rotate(aim, direction_of(rule.up)), normalized(cross(level, ahead)));
    return compose(owner.origin, turn_about(ahead, roll) * aim, sizes_of(owner));
}

/// Both frames are in the rule's space.
Affine ruled(const Constraint& rule, Affine owner, const Affine& target) {
    switch (rule.kind) {
        case ConstraintKind::copy_location:
            owner.origin = on_axes(rule, target.origin, owner.origin);
            return owner;
        case ConstraintKind::copy_rotation:
            return with_rotation_copied(rule, owner, target);
        case ConstraintKind::copy_scale:
            return resized(owner, on_axes(rule, sizes_of(target), sizes_of(owner)));
        case ConstraintKind::copy_transforms:
            return target;
        case ConstraintKind::limit_location:
            owner.origin = limited(rule, owner.origin);
            return owner;
        case ConstraintKind::limit_rotation:
            return with_rotation_limited(rule, owner);
        case ConstraintKind::limit_scale:
            return resized(owner, limited(rule, sizes_of(owner)));
        case ConstraintKind::damped_track:
            return tracking(rule, owner, target.origin);
        case ConstraintKind::track_to:
            return tracking_upright(rule, owner, target.origin);
        case ConstraintKind::floor:
            owner.origin.y = std::max(owner.origin.y, target.origin.y + rule.offset);
            return owner;
        default:
            return owner;
    }
}

/// The rule's space for one joint, in the world: a local one is the bone at rest, as its parent carries it.
Affine space_of(const Armature& armature, const Constraint& rule, std::span<const Affine> matrices,
                JointId joint) {
    const bool local = fields_of(rule.kind).space && rule.space == ConstraintSpace::local;
    return local ? parent_matrix(armature.skeleton, matrices, joint) * bone_frame(armature, joint) : Affine{};
}

Affine with_twist_taken(const Armature& armature, const Constraint& rule, float influence,
                        std::span<const Affine> matrices) {
    const Affine bone = bone_frame(armature, rule.owner);
    const auto twist_of = [&](JointId joint) {
        const Affine own = inverse(parent_matrix(armature.skeleton, matrices, joint)) * matrices[joint];
        return twist_degrees(turn_in(unsheared(inverse(bone) * own * bone)), {0, 1, 0});
    };
    const float degrees = (twist_of(*rule.target) - twist_of(rule.owner)) * influence;
    return matrices[rule.owner] * turn_at(bone.origin, turn_about(bone.y, degrees));
}

} // namespace

Affine after_rule(const Armature& armature, const Constraint& rule, float influence,
                  std::span<const Affine> matrices) {
    const bool aims = fields_of(rule.kind).target;
    if (aims && !rule.target) {
        return matrices[rule.owner];
    }
    if (rule.kind == ConstraintKind::twist) {
        return with_twist_taken(armature, rule, influence, matrices);
    }
    const Affine rest = bone_frame(armature, rule.owner);
    const Affine before = matrices[rule.owner] * rest;
    Affine after;
    if (rule.kind == ConstraintKind::child_of) {
        after = matrices[*rule.target] * before;
    } else {
        const Affine target = aims ? inverse(space_of(armature, rule, matrices, *rule.target)) *
                                         matrices[*rule.target] * bone_frame(armature, *rule.target)
                                   : Affine{};
        const Affine space = space_of(armature, rule, matrices, rule.owner);
        after = space * ruled(rule, inverse(space) * before, target);
    }
    return blended(before, after, influence) * inverse(rest);
}

} // namespace weightroom::solving
