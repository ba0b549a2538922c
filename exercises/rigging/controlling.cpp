// Handles, IK and constraints.

#include <fmt/core.h>

#include "engine/controls/handles.h"
#include "engine/controls/limb.h"
#include "engine/error.h"
#include "engine/text.h"
#include "exercises/rigging/changes.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom::rigging {
namespace {

std::size_t place_of(const Parts& parts, int constraint) {
    if (constraint >= std::ssize(parts.armature.constraints)) {
        throw InputError(fmt::format("There is no constraint {}. The rig has {}, numbered from 0.",
                                     constraint, parts.armature.constraints.size()));
    }
    return static_cast<std::size_t>(constraint);
}

std::size_t place_of_ik(const Parts& parts, int constraint) {
    const std::size_t place = place_of(parts, constraint);
    if (const Constraint& found = parts.armature.constraints[place]; !fields_of(found.kind).chain) {
        throw InputError(
            fmt::format("“{}” is not an IK constraint.", constraint_title(parts.armature.skeleton, found)));
    }
    return place;
}

} // namespace

Outcome change(Parts& parts, const AddIk& add) {
    const std::size_t place = add_limb_ik(parts.armature, {add.joint, add.chain, add.pole});
    const Constraint ik = parts.armature.constraints[place];
    // The handle starts where the limb is, so that a posed limb does not snap back to rest.
    parts.armature.constraints[place].influence = 0;
    switch_ik(parts.armature, parts.pose, parts.pose.shifts, place, true);
    if (parts.bench.pose().at_rest()) {
        parts.pose = {};
    }
    return {.reply = fmt::format("Drag {} to move {}.{}", parts.name(*ik.target), parts.name(add.joint),
                                 ik.pole ? fmt::format(" The limb bends toward {}.", parts.name(*ik.pole))
                                         : " With no pole, nothing says which way the limb bends."),
            .step = "IK for " + parts.name(add.joint),
            .joint = ik.target};
}

Outcome change(Parts& parts, const AddPole& add) {
    const JointId pole = add_pole(parts.armature, place_of_ik(parts, add.constraint));
    return {.reply = fmt::format("The limb now bends toward {}.", parts.name(pole)),
            .step = "Add " + parts.name(pole)};
}

Outcome change(Parts& parts, const AddSplineIk& add) {
    const std::size_t place = add_spline_ik(parts.armature, add.joint, add.chain, add.handles);
    const std::vector<JointId>& curve = parts.armature.constraints[place].curve;
    return {.reply = fmt::format("The chain follows a curve through {}. Drag any of them.",
                                 counted(curve.size(), "handle", "handles")),
            .step = "Spline IK for " + parts.name(add.joint),
            .joint = curve.back()};
}

Outcome change(Parts& parts, const AddRoot& /*add*/) {
    add_root_controls(parts.armature, bounds_of(parts.body().mesh.positions).low.y);
    return {.reply =
                "The root carries everything. The centre of gravity carries the body, and leaves the IK "
                "handles where they are.",
            .step = "Add the root controls"};
}

Outcome change(Parts& parts, const SwitchIk& turn) {
    const std::size_t place = place_of_ik(parts, turn.constraint);
    switch_ik(parts.armature, parts.pose, parts.pose.shifts, place, turn.on);
    if (parts.bench.pose().at_rest()) {
        parts.pose = {};
    }
    return {.reply = turn.on ? "On IK: the handle has gone to the limb, and now leads it."
                             : "On FK: the joints have taken over the pose, and the handle leads nothing.",
            .step = fmt::format("Switch {} to {}", parts.name(parts.armature.constraints[place].owner),
                                turn.on ? "IK" : "FK")};
}

Outcome change(Parts& parts, const SetFreedom& set) {
    if (set.axis > BoneAxis::z) {
        throw InputError("A bone's freedom is set about x, y or z.");
    }
    parts.armature.bones[set.joint].ik[static_cast<std::size_t>(set.axis)] = set.freedom;
    return {.step = "IK limits of " + parts.name(set.joint)};
}

Outcome change(Parts& parts, const Constrain& constrain) {
    std::vector<Constraint>& all = parts.armature.constraints;
    const Constraint& wanted = constrain.constraint;
    (constrain.index ? all[place_of(parts, *constrain.index)] : all.emplace_back()) = wanted;
    const bool aimless = fields_of(wanted.kind).target && !wanted.target;
    return {
        .reply = aimless ? "It does nothing until it has a target." : "",
        .step = (constrain.index ? "Change " : "Add ") + constraint_title(parts.armature.skeleton, wanted)};
}

Outcome change(Parts& parts, const RemoveConstraint& removal) {
    std::vector<Constraint>& all = parts.armature.constraints;
    const Constraint gone = all[place_of(parts, removal.constraint)];
    const std::string title = constraint_title(parts.armature.skeleton, gone);
    all.erase(all.begin() + removal.constraint);
    // The hand would otherwise go on turning with a handle that no longer moves it.
    std::erase_if(all, [&](const Constraint& rule) {
        return solving::turns_end_of(parts.armature.skeleton, rule, gone);
    });
    return {.reply = fmt::format("Removed {}.", title), .step = "Remove " + title};
}

} // namespace weightroom::rigging
