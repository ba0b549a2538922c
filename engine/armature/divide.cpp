// The two ways to put more joints along a bone: cutting it, and laying twist bones on it.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/armature/reshape_steps.h"
#include "engine/armature/side_names.h"
#include "engine/error.h"
#include "engine/rig/twist.h"

namespace weightroom {
namespace {

/// More than any tail or tentacle needs from one cut.
constexpr int most_pieces = 32;
/// Eight leave 20° between neighbours at a half turn, which costs 1.5 % of the girth.
constexpr int most_twist_bones = 8;
/// The range of a joint that is no known part of a body.
constexpr float piece_range_degrees = 45;

/// It turns about the axes of the bone that it was cut from, so that the same degrees on each curl the whole.
Joint piece_of(const Joint& whole, Vec3 head, Vec3 tail) {
    constexpr std::array labels{"Bend", "Swing", "Twist"};
    Joint piece{.head = head, .tips = {tail}, .deforms = whole.deforms};
    for (std::size_t axis = 0; axis < labels.size(); ++axis) {
        piece.motions[axis] = {labels[axis], whole.motions[axis].axis, -piece_range_degrees,
                               piece_range_degrees};
    }
    return piece;
}

/// A piece has all of the weight at its middle, and half at each end.
void share_along_pieces(Weights& weights, const Mesh& mesh, const Joint& whole,
                        std::span<const JointId> chain) {
    const Vec3 bone = mean_tip(whole) - whole.head;
    const auto pieces = static_cast<float>(chain.size());
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        const float weight = weight_of(std::as_const(weights)[vertex], chain.front());
        if (weight == 0) {
            continue;
        }
        const float along = dot(mesh.positions[vertex] - whole.head, bone) / dot(bone, bone);
        const float place = std::clamp(pieces * along - 0.5F, 0.0F, pieces - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(place), chain.size() - 2);
        const float onward = place - static_cast<float>(before);
        Influences& row = weights[vertex];
        set_weight(row, chain.front(), 0);
        set_weight(row, chain[before], weight * (1 - onward));
        set_weight(row, chain[before + 1], weight * onward);
    }
}

/// Appends the bone, with the axes and the collection of the one that it lies along.
void append_along(Armature& armature, JointId whole, Joint joint) {
    Bone bone = armature.bones[whole];
    bone.origin.reset();
    bone.roll_degrees = roll_toward(joint, bone_frame(armature, whole).x);
    armature.bones.push_back(std::move(bone));
    armature.skeleton.joints.push_back(std::move(joint));
}

void expect_twistable(const Armature& armature, JointId driver, int count) {
    expect_joint(armature, driver);
    const Joint& end = armature.skeleton[driver];
    if (count < 1 || count > most_twist_bones) {
        throw InputError(fmt::format("A bone takes 1 to {} twist bones, not {}.", most_twist_bones, count));
    }
    if (!end.parent || !std::isnormal(distance(armature.skeleton[*end.parent].head, end.head))) {
        throw InputError(
            fmt::format("\"{}\" has no bone above it for twist bones to lie along. Choose the "
                        "joint at the far end of a limb's bone, such as a wrist.",
                        end.name));
    }
    for (const Constraint& constraint : armature.constraints) {
        if (constraint.kind == ConstraintKind::twist && constraint.target == driver) {
            throw InputError(fmt::format(R"("{}" already drives the twist bone "{}". Delete that first.)",
                                         end.name, armature.skeleton[constraint.owner].name));
        }
    }
    expect_room_for(armature, static_cast<std::size_t>(count));
}

} // namespace

std::vector<JointId> subdivide_joint(Armature& armature, Weights& weights, const Mesh& mesh, JointId joint,
                                     int pieces) {
    expect_joint(armature, joint);
    Skeleton& skeleton = armature.skeleton;
    const Joint whole = skeleton[joint];
    if (pieces < 2 || pieces > most_pieces) {
        throw InputError(fmt::format("A bone is cut into 2 to {} pieces, not {}.", most_pieces, pieces));
    }
    const auto cut = [&](int at) {
        return lerp(whole.head, mean_tip(whole), static_cast<float>(at) / static_cast<float>(pieces));
    };
    if (!std::isnormal(distance(cut(0), cut(1)))) {
        throw InputError(fmt::format("\"{}\" has no length to cut. Move its tail first.", whole.name));
    }
    expect_room_for(armature, static_cast<std::size_t>(pieces - 1));

    const auto last = static_cast<JointId>(skeleton.size() + pieces - 2);
    for (Constraint& constraint : armature.constraints) {
        if (in_chain_of(skeleton, constraint, joint)) {
            constraint.chain += pieces - 1;
            constraint.owner = constraint.owner == joint ? last : constraint.owner;
        }
    }
    for (JointId child = 0; child < skeleton.size(); ++child) {
        if (skeleton[child].parent == joint && !is_twist_bone(armature, child)) {
            skeleton.joints[child].parent = last;
        }
    }
    std::vector<JointId> chain{joint};
    for (int at = 1; at < pieces; ++at) {
        Joint piece = piece_of(whole, cut(at), cut(at + 1));
        piece.name = free_joint_name(skeleton, whole.name);
        piece.parent = chain.back();
        chain.push_back(skeleton.size());
        append_along(armature, joint, std::move(piece));
    }
    skeleton.joints[joint].tips = {cut(1)};
    skeleton.joints[last].tips = whole.tips;
    share_along_pieces(weights, mesh, whole, chain);
    return {chain.begin() + 1, chain.end()};
}

std::vector<JointId> add_twist_bones(Armature& armature, Weights& weights, const Mesh& mesh, JointId driver,
                                     int count) {
    expect_twistable(armature, driver, count);
    // Twist joints are found by their names, so they are made where no other name can be taken for one.
    Skeleton nameless = armature.skeleton;
    for (Joint& joint : nameless.joints) {
        joint.name.clear();
    }
    add_twist_joints(nameless, driver, count);
    split_along_twist(weights, mesh, nameless, driver);

    const JointId limb = *nameless[driver].parent;
    std::vector<JointId> added = twist_joints_of(nameless, driver);
    for (std::size_t at = 0; at < added.size(); ++at) {
        Joint joint = nameless[added[at]];
        joint.name = free_joint_name(armature.skeleton, lengthened_name(armature.skeleton[limb].name,
                                                                        fmt::format("_twist_{}", at + 1)));
        joint.deforms = true;
        for (const Axis axis : {Axis::bend, Axis::swing}) {
            joint.motions[static_cast<std::size_t>(axis)].axis = nameless[limb].motion(axis).axis;
        }
        append_along(armature, limb, std::move(joint));
        armature.bones.back().shape = ControlShape::none;
        armature.constraints.push_back(
            {.kind = ConstraintKind::twist,
             .owner = added[at],
             .target = driver,
             .influence = static_cast<float>(at + 1) / static_cast<float>(count + 1),
             .reason = "Spreads the twist along the limb, so that it keeps its girth."});
    }
    return added;
}

} // namespace weightroom
