#include "engine/armature/reshape_steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/armature/side_names.h"
#include "engine/error.h"
#include "engine/io/limits.h"
#include "engine/io/model.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// Two ends of bones are joined when they are this near, as a share of the bone's length. It allows for the
/// rounding of a file, and for nothing that an eye would see.
constexpr float joined_share = 1e-3F;

/// The turn and the even scale that lay one bone on another.
Affine bone_to_bone(const Joint& from, const Joint& to) {
    const Vec3 before = mean_tip(from) - from.head;
    const Vec3 after = mean_tip(to) - to.head;
    const float scale = length(before) > 0 ? length(after) / length(before) : 1;
    return compose(to.head, turn_between(before, after), {scale, scale, scale}) *
           Affine{.origin = -from.head};
}

/// Returns the bone as it was.
Joint move_bone(Armature& armature, JointId index, Vec3 head, std::vector<Vec3> tips) {
    Joint& joint = armature.skeleton.joints[index];
    Joint before = joint;
    const Affine frame = bone_frame(armature, index);
    joint.head = head;
    joint.tips = std::move(tips);
    const Vec3 along = mean_tip(joint) - head;
    if (along == mean_tip(before) - before.head) {
        return before;
    }
    const Quat turn = turn_between(frame.y, along);
    armature.bones[index].roll_degrees = roll_toward(joint, rotate(turn, frame.x));
    // A joint that branches, as a pelvis does, turns about the body's axes and not about its mean bone's.
    if (before.tips.size() == 1 && joint.tips.size() == 1) {
        for (Motion& motion : joint.motions) {
            motion.axis = normalized(rotate(turn, motion.axis));
        }
    }
    return before;
}

} // namespace

void expect_joint(const Armature& armature, JointId joint) {
    if (joint >= armature.skeleton.size()) {
        throw InputError(fmt::format("There is no joint {}: the armature has {}. Choose one of those.", joint,
                                     armature.skeleton.size()));
    }
}

void expect_room_for(const Armature& armature, std::size_t more_joints) {
    // One is kept back, for the joint that an export gives to unweighted vertices.
    if (armature.skeleton.size() + more_joints >= joint_limit.most) {
        throw InputError(
            fmt::format("An armature has fewer than {} joints. Delete some first.", joint_limit.most));
    }
}

bool name_is_taken(const Skeleton& skeleton, std::string_view name) {
    return name == neutral_joint_name || std::any_of(skeleton.joints.begin(), skeleton.joints.end(),
                                                     [&](const Joint& joint) { return joint.name == name; });
}

std::string free_joint_name(const Skeleton& skeleton, std::string_view name) {
    const std::string_view stem = name.empty() ? "bone" : name;
    std::string unused(stem);
    for (int number = 2; name_is_taken(skeleton, unused); ++number) {
        unused = numbered_name(stem, number);
    }
    return unused;
}

Bounds bounds_of_bones(const Skeleton& skeleton) {
    const bool any_deforms = std::ranges::any_of(skeleton.joints, &Joint::deforms);
    std::vector<Vec3> ends;
    for (const Joint& joint : skeleton.joints) {
        if (joint.deforms || !any_deforms) {
            ends.push_back(joint.head);
            ends.insert(ends.end(), joint.tips.begin(), joint.tips.end());
        }
    }
    return bounds_of(ends);
}

std::optional<std::size_t> tip_at(const Joint& joint, Vec3 place) {
    for (std::size_t tip = 0; tip < joint.tips.size(); ++tip) {
        if (distance(joint.tips[tip], place) <= joined_share * distance(joint.head, joint.tips[tip])) {
            return tip;
        }
    }
    return std::nullopt;
}

bool is_twist_bone(const Armature& armature, JointId joint) {
    return std::ranges::any_of(armature.constraints, [&](const Constraint& constraint) {
        return constraint.kind == ConstraintKind::twist && constraint.owner == joint;
    });
}

void set_bone_ends(Armature& armature, JointId joint, Vec3 head, std::vector<Vec3> tips) {
    const Joint before = move_bone(armature, joint, head, std::move(tips));
    const Joint& after = armature.skeleton[joint];
    if (!std::ranges::all_of(after.tips, [&](Vec3 tip) { return std::isnormal(distance(head, tip)); })) {
        throw InputError(fmt::format(
            "That would leave \"{}\" with no length. Keep its head and its tail apart.", after.name));
    }
    const Affine change = bone_to_bone(before, after);
    for (JointId child = 0; child < armature.skeleton.size(); ++child) {
        if (const Joint& twist = armature.skeleton[child];
            twist.parent == joint && is_twist_bone(armature, child)) {
            move_bone(armature, child, transform_point(change, twist.head),
                      {transform_point(change, mean_tip(twist))});
        }
    }
}

bool in_chain_of(const Skeleton& skeleton, const Constraint& constraint, JointId joint) {
    if (constraint.kind != ConstraintKind::ik && constraint.kind != ConstraintKind::spline_ik) {
        return false;
    }
    std::optional<JointId> at = constraint.owner;
    for (int left = constraint.chain; at && left > 0; --left, at = skeleton[*at].parent) {
        if (at == joint) {
            return true;
        }
    }
    return false;
}

std::vector<Constraint> renumbered_constraints(std::vector<Constraint> constraints,
                                               const Renumbering& joints) {
    std::erase_if(constraints, [&](const Constraint& constraint) { return !joints[constraint.owner]; });
    for (Constraint& constraint : constraints) {
        constraint.owner = *joints[constraint.owner];
        constraint.target = constraint.target ? joints[*constraint.target] : std::nullopt;
        constraint.pole = constraint.pole ? joints[*constraint.pole] : std::nullopt;
        std::erase_if(constraint.curve, [&](JointId joint) { return !joints[joint]; });
        for (JointId& joint : constraint.curve) {
            joint = *joints[joint];
        }
    }
    return constraints;
}

void hang_joint(Skeleton& skeleton, JointId joint, std::optional<JointId> parent) {
    std::string loop = fmt::format("\"{}\"", skeleton[joint].name);
    for (auto above = parent; above; above = skeleton[*above].parent) {
        loop += fmt::format(" under \"{}\"", skeleton[*above].name);
        if (above == joint) {
            throw InputError(fmt::format(
                "That would make a loop: {}. Choose a parent that does not hang from the joint.", loop));
        }
    }
    skeleton.joints[joint].parent = parent;
}

} // namespace weightroom
