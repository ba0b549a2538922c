// Moving a joint, and binding again, as one edit.

#include <fmt/core.h>

#include "engine/edit/move_joint.h"
#include "engine/rig/flesh.h"
#include "engine/text.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

std::vector<JointChange> changes_between(const Skeleton& before, const Skeleton& after) {
    std::vector<JointChange> changes;
    for (JointId joint = 0; joint < before.size(); ++joint) {
        if (before[joint].head != after[joint].head || before[joint].tips != after[joint].tips) {
            changes.push_back({joint, before[joint], after[joint]});
        }
    }
    return changes;
}

/// What became of the twin, where that was asked for.
std::string mirror_remark(const Body& body, const action::MoveJoint& move) {
    const auto twin = body.symmetry.joint_twin[move.joint];
    return !move.mirror         ? ""
           : !twin              ? ", which has no twin,"
           : twin == move.joint ? " on the centre line"
                                : " and " + body.skeleton[*twin].name;
}

bool left_the_body(const Body& body, JointId joint, Vec3 place) {
    const Flesh flesh(body.mesh, body.skeleton);
    return body.skeleton[joint].deforms && flesh.contains(body.skeleton[joint].head) &&
           !flesh.contains(place);
}

} // namespace

Outcome move_joint(Workbench& bench, const action::MoveJoint& move, const Binder& binder, Task& task) {
    const std::shared_ptr<const Body> before = bench.shared_body();
    const std::string& name = before->skeleton[move.joint].name;
    const Skeleton skeleton = with_joint_moved(*before, move.joint, move.place, move.mirror);
    std::vector<JointChange> changes = changes_between(before->skeleton, skeleton);
    if (changes.empty()) {
        return {.reply = move.place == skeleton[move.joint].head
                             ? fmt::format("{} is there already.", name)
                             : fmt::format("{} stays on the centre line while Mirror is on.", name)};
    }
    if (const auto collapsed = newly_collapsed(*before, skeleton)) {
        return refusal(fmt::format("That would leave the bone of {} with no length. Keep its two ends apart.",
                                   skeleton[*collapsed].name));
    }
    action::Bind bind = move.bind;
    bind.method = bind.method.value_or(BindMethod::automatic);
    Workbench moved = bench;
    moved.set_body(with_skeleton(*before, skeleton, task));
    const Edit* edit = moved.edit(binder(moved, bind, task), "Move " + name, std::move(changes));
    bench = moved;

    const bool outside = left_the_body(*before, move.joint, skeleton[move.joint].head);
    return {.tone = outside ? Tone::miss : Tone::success,
            .reply = fmt::format("Moved {}{} and bound again, which changed {}.{}", name,
                                 mirror_remark(*before, move), vertices_counted(edit->vertices.size()),
                                 outside ? " The joint is now outside the skin." : ""),
            .checkpoint = edit->id,
            .step = edit->label};
}

} // namespace weightroom
