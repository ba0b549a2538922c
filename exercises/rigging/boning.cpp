// Editing an armature's bones.

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/rigging/changes.h"

namespace weightroom::rigging {
namespace {

/// The length of a first bone, as a share of the model's size.
constexpr float first_bone_share = 0.12F;
/// Of its parent's length.
constexpr float next_bone_share = 0.7F;

void move_ends(Parts& parts, const EditBone& edit) {
    const Body& body = parts.body();
    const Joint& was = body.skeleton[edit.joint];
    Vec3 head = edit.head.value_or(was.head);
    Vec3 tail = edit.tail.value_or(mean_tip(was));
    const auto twin =
        edit.mirror && body.symmetry.found ? body.symmetry.joint_twin[edit.joint] : std::nullopt;
    if (twin == edit.joint) {
        head = edit.head ? (head + body.symmetry.reflected(head)) / 2 : head;
        tail = edit.tail ? (tail + body.symmetry.reflected(tail)) / 2 : tail;
    } else if (twin) {
        const Joint& other = body.skeleton[*twin];
        place_bone(parts.armature, *twin, edit.head ? body.symmetry.reflected(head) : other.head,
                   edit.tail ? body.symmetry.reflected(tail) : mean_tip(other));
    }
    place_bone(parts.armature, edit.joint, head, tail);
}

void set_deforms(Parts& parts, JointId joint, bool on) {
    parts.armature.skeleton.joints[joint].deforms = on;
    if (!on && std::ranges::none_of(parts.armature.skeleton.joints, &Joint::deforms)) {
        throw InputError(fmt::format("At least one joint must deform. Make another one deform before {}.",
                                     parts.name(joint)));
    }
}

/// By the weightiest of the edit's fields.
Outcome told_of(const Parts& parts, const EditBone& edit) {
    const std::string& name = parts.name(edit.joint);
    if (edit.head || edit.tail) {
        return {.reply = fmt::format("Moved {}. The weights are as they were, so bind again when the bones "
                                     "are right.",
                                     name),
                .step = "Move " + name};
    }
    if (edit.parent) {
        return {.reply = edit.parent->joint
                             ? fmt::format("{} now hangs from {}.", name, parts.name(*edit.parent->joint))
                             : name + " now has no parent.",
                .step = "Re-parent " + name};
    }
    if (edit.deforms) {
        return {.reply = name + (*edit.deforms ? " now deforms. The next bind can give it weight."
                                               : " is now a helper. The next bind gives it no weight."),
                .step = fmt::format("Make {} {}", name, *edit.deforms ? "deform" : "a helper")};
    }
    return {.step = (edit.called ? "Rename to " : edit.roll_degrees ? "Roll " : "Change ") + name};
}

} // namespace

Outcome change(Parts& parts, const AddBone& add) {
    const Body& body = parts.body();
    Vec3 head = bounds_of(body.mesh.positions).centre();
    Vec3 along{0, first_bone_share * body.surface.extent, 0};
    if (add.parent) {
        const Joint& parent = body.skeleton[*add.parent];
        head = mean_tip(parent);
        along = head == parent.head ? along : (head - parent.head) * next_bone_share;
    }
    head = add.head.value_or(head);
    const JointId joint = add_joint(parts.armature, {add.called.value_or("bone"), add.parent, head,
                                                     add.tail.value_or(head + along), add.deforms});
    return {.reply = fmt::format("Added {}.{}", parts.name(joint),
                                 add.deforms ? " It has no weight until you bind or paint." : ""),
            .step = "Add " + parts.name(joint),
            .joint = joint};
}

Outcome change(Parts& parts, const EditBone& edit) {
    if (edit.called) {
        rename_joint(parts.armature, edit.joint, *edit.called);
    }
    if (edit.parent) {
        reparent_joint(parts.armature, edit.joint, edit.parent->joint);
    }
    if (edit.head || edit.tail) {
        move_ends(parts, edit);
    }
    if (edit.deforms) {
        set_deforms(parts, edit.joint, *edit.deforms);
    }
    Bone& bone = parts.armature.bones[edit.joint];
    bone.roll_degrees = edit.roll_degrees.value_or(bone.roll_degrees);
    bone.collection = trimmed(edit.collection.value_or(bone.collection));
    bone.shape = edit.shape.value_or(bone.shape);
    return told_of(parts, edit);
}

Outcome change(Parts& parts, const DeleteBone& removal) {
    const Joint gone = parts.armature.skeleton[removal.joint];
    const Renumbering joints = delete_joint(parts.armature, parts.weights, removal.joint);
    parts.renumber(joints);
    const std::size_t reweighted = static_cast<std::size_t>(std::ranges::count_if(
        parts.bench.weights(), [&](const Influences& row) { return weight_of(row, removal.joint) > 0; }));
    return {.reply = fmt::format("Deleted {}.{}", gone.name,
                                 reweighted == 0 ? ""
                                                 : fmt::format(" Its weight on {} went to the next joint.",
                                                               vertices_counted(reweighted))),
            .step = "Delete " + gone.name,
            .joint = gone.parent ? joints[*gone.parent] : std::nullopt};
}

Outcome change(Parts& parts, const Subdivide& cut) {
    subdivide_joint(parts.armature, parts.weights, parts.body().mesh, cut.joint, cut.pieces);
    return {.reply = fmt::format("Cut {} into {}, and shared its weight out along them.",
                                 parts.name(cut.joint), cut.pieces),
            .step = "Subdivide " + parts.name(cut.joint)};
}

Outcome change(Parts& parts, const Symmetrize& mirror) {
    const std::size_t changed = symmetrize_armature(parts.armature, body_middle_x(parts.body().surface),
                                                    mirror.from == MirrorFrom::positive_x);
    return {.reply = fmt::format("Added or changed {}. No weight was changed.",
                                 counted(changed, "joint", "joints")),
            .step = "Symmetrise"};
}

Outcome change(Parts& parts, const TwistBones& twist) {
    const std::vector<JointId> added =
        add_twist_bones(parts.armature, parts.weights, parts.body().mesh, twist.joint, twist.count);
    return {.reply = fmt::format("Added {} with weights. Twist {} to see them share the turn.",
                                 counted(added.size(), "twist bone", "twist bones"), parts.name(twist.joint)),
            .step = "Twist bones for " + parts.name(twist.joint)};
}

} // namespace weightroom::rigging
