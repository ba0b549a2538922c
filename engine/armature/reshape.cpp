#include "engine/armature/reshape.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/armature/reshape_steps.h"
#include "engine/controls/solve.h"
#include "engine/error.h"
#include "engine/rig/motions.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// The bones stand in for the skin. A root stands in for the middle, since one side may not be built yet.
Anatomy anatomy_of_bones(const Skeleton& skeleton) {
    const Bounds bounds = bounds_of_bones(skeleton);
    const float middle = skeleton[parents_first(skeleton).front()].head.x;
    const Vec3 half{std::max(bounds.high.x - middle, middle - bounds.low.x), 0, 0};
    return recognise_body(skeleton, {Vec3{middle, bounds.low.y, bounds.low.z} - half,
                                     Vec3{middle, bounds.high.y, bounds.high.z} + half});
}

void infer_motions_of(Skeleton& skeleton, JointId joint, const Anatomy& body) {
    Skeleton inferred = skeleton;
    infer_motions(inferred, body);
    skeleton.joints[joint].motions = inferred[joint].motions;
}

std::optional<JointId> heir_of(const Skeleton& skeleton, JointId joint) {
    for (auto above = skeleton[joint].parent; above; above = skeleton[*above].parent) {
        if (skeleton[*above].deforms) {
            return above;
        }
    }
    const std::vector<bool> carried = carried_by(skeleton, joint);
    for (const JointId below : parents_first(skeleton)) {
        if (below != joint && carried[below] && skeleton[below].deforms) {
            return below;
        }
    }
    return std::nullopt;
}

/// A parent that branches loses its bone to the joint. One that does not keeps its length.
void drop_branch_to(Armature& armature, JointId joint) {
    const auto parent = armature.skeleton[joint].parent;
    if (!parent || armature.skeleton[*parent].tips.size() < 2) {
        return;
    }
    Joint above = armature.skeleton[*parent];
    if (const auto tip = tip_at(above, armature.skeleton[joint].head)) {
        above.tips.erase(above.tips.begin() + static_cast<std::ptrdiff_t>(*tip));
        set_bone_ends(armature, *parent, above.head, above.tips);
    }
}

/// A parent that ended at the joint goes on to the children that the joint ended at.
void bridge_over(Armature& armature, JointId joint) {
    const Joint& gone = armature.skeleton[joint];
    const auto tip = gone.parent ? tip_at(armature.skeleton[*gone.parent], gone.head) : std::nullopt;
    if (!tip) {
        return;
    }
    Joint above = armature.skeleton[*gone.parent];
    const std::size_t had = above.tips.size();
    for (const Joint& child : armature.skeleton.joints) {
        if (child.parent == joint && tip_at(gone, child.head) && child.head != above.head) {
            above.tips.push_back(child.head);
        }
    }
    if (above.tips.size() == had) {
        drop_branch_to(armature, joint);
        return;
    }
    above.tips.erase(above.tips.begin() + static_cast<std::ptrdiff_t>(*tip));
    set_bone_ends(armature, *gone.parent, above.head, above.tips);
}

void renumber_weights(Weights& weights, const Renumbering& joints) {
    for (Influences& row : weights) {
        Influences moved;
        for (const Influence& influence : row) {
            if (const auto joint = joints[influence.joint]) {
                add_scaled(moved, {{*joint, influence.weight}}, 1);
            }
        }
        row = std::move(moved);
    }
}

void place_head(Armature& armature, JointId joint, Vec3 head) {
    const Joint& moved = armature.skeleton[joint];
    if (moved.parent && head != moved.head) {
        const Joint& above = armature.skeleton[*moved.parent];
        if (const auto tip = tip_at(above, moved.head)) {
            std::vector<Vec3> tips = above.tips;
            tips[*tip] = head;
            set_bone_ends(armature, *moved.parent, above.head, tips);
        }
    }
}

} // namespace

JointId add_joint(Armature& armature, const NewJoint& joint) {
    expect_room_for(armature, 1);
    if (joint.parent) {
        expect_joint(armature, *joint.parent);
    }
    if (!std::isnormal(distance(joint.head, joint.tail))) {
        throw InputError("A bone needs a length. Put its head and its tail in different places.");
    }
    Skeleton& skeleton = armature.skeleton;
    const JointId added = skeleton.size();
    skeleton.joints.push_back({.name = free_joint_name(skeleton, trimmed(joint.name)),
                               .parent = joint.parent,
                               .head = joint.head,
                               .tips = {joint.tail},
                               .deforms = joint.deforms});
    armature.bones.emplace_back();
    infer_motions_of(skeleton, added, anatomy_of_bones(skeleton));
    return added;
}

Renumbering delete_joint(Armature& armature, Weights& weights, JointId joint) {
    expect_joint(armature, joint);
    Armature edited = armature;
    Skeleton& skeleton = edited.skeleton;
    Renumbering joints(skeleton.size());
    for (JointId other = 0; other < skeleton.size(); ++other) {
        if (other != joint) {
            joints[other] = static_cast<JointId>(other - (other > joint ? 1 : 0));
        }
    }
    for (Constraint& constraint : edited.constraints) {
        constraint.chain -= in_chain_of(skeleton, constraint, joint) ? 1 : 0;
    }
    bridge_over(edited, joint);
    edited.constraints = renumbered_constraints(std::move(edited.constraints), joints);
    for (Joint& other : skeleton.joints) {
        const auto parent = other.parent == joint ? armature.skeleton[joint].parent : other.parent;
        other.parent = parent ? joints[*parent] : std::nullopt;
    }
    skeleton.joints.erase(skeleton.joints.begin() + joint);
    edited.bones.erase(edited.bones.begin() + joint);

    Renumbering heirs = joints;
    if (const auto heir = heir_of(armature.skeleton, joint)) {
        heirs[joint] = joints[*heir];
    }
    renumber_weights(weights, heirs);
    armature = std::move(edited);
    return joints;
}

void reparent_joint(Armature& armature, JointId joint, std::optional<JointId> parent) {
    expect_joint(armature, joint);
    if (parent) {
        expect_joint(armature, *parent);
    }
    if (parent == armature.skeleton[joint].parent) {
        return;
    }
    Armature edited = armature;
    drop_branch_to(edited, joint);
    hang_joint(edited.skeleton, joint, parent);
    check_constraints(edited);
    armature = std::move(edited);
}

void rename_joint(Armature& armature, JointId joint, std::string_view name) {
    expect_joint(armature, joint);
    Skeleton& skeleton = armature.skeleton;
    name = trimmed(name);
    if (name.empty()) {
        throw InputError("A joint needs a name. Type one.");
    }
    if (name == skeleton[joint].name) {
        return;
    }
    if (name_is_taken(skeleton, name)) {
        throw InputError(fmt::format("The name \"{}\" is taken. Choose another.", name));
    }
    const BodyPart was = anatomy_of_bones(skeleton).parts[joint];
    skeleton.joints[joint].name = name;
    // A joint that is now called an elbow moves as one.
    if (const Anatomy body = anatomy_of_bones(skeleton);
        body.parts[joint] != was && body.parts[joint] != BodyPart::unknown) {
        infer_motions_of(skeleton, joint, body);
    }
}

void place_bone(Armature& armature, JointId joint, Vec3 head, Vec3 tail) {
    expect_joint(armature, joint);
    const Joint& before = armature.skeleton[joint];
    const Joint single{.head = before.head, .tips = {mean_tip(before)}};
    const bool keeps_branches = before.tips.size() > 1 && tip_at(single, tail);
    Armature edited = armature;
    place_head(edited, joint, head);
    set_bone_ends(edited, joint, head, keeps_branches ? before.tips : std::vector{tail});
    for (JointId child = 0; child < armature.skeleton.size() && tail != single.tips.front(); ++child) {
        if (const Joint& below = armature.skeleton[child];
            below.parent == joint && !keeps_branches && tip_at(single, below.head)) {
            set_bone_ends(edited, child, tail, below.tips);
        }
    }
    armature = std::move(edited);
}

} // namespace weightroom
