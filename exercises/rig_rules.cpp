// How far a lesson lets the learner change its skeleton and its rigging.

#include <fmt/core.h>

#include <algorithm>

#include "exercises/judge.h"
#include "exercises/rigging/rig_editing.h"
#include "exercises/spoiling.h"
#include "exercises/twins.h"

namespace weightroom {

Outcome rule(Judge& /*judge*/, const action::SetDeforms& /*choice*/) {
    return refusal("A lesson's answer key counts on its skeleton. Helpers are chosen in the Sandbox.");
}

Outcome rule(Judge& judge, const action::MoveJoint& move) {
    const Attempt& attempt = judge.attempt;
    const Lesson& lesson = attempt.lesson();
    if (!lesson.allows(Tool::joints)) {
        return refusal("A lesson's answer key counts on its skeleton. Joints are moved in the Sandbox.");
    }
    if (lesson.variant(attempt.seed()).misplaced != Vec3{} &&
        std::ranges::count(with_twin(judge.body(), attempt.movements().front().joint), move.joint) == 0) {
        return refusal(fmt::format("{} is where it belongs. Move the joint that the lesson poses.",
                                   judge.body().skeleton[move.joint].name));
    }
    const BindMethod method = judge.record.method.value_or(lesson.bind);
    const Binder binder = [method](const Workbench& moved, const action::Bind& /*asked*/, Task& task) {
        return unlimited_bind(moved.shared_body(), method, task);
    };
    return move_joint(judge.bench, move, binder, judge.task);
}

Outcome rule(Judge& judge, const action::Rigging& wrapped) {
    const Workbench first = judge.bench.at_start();
    const std::vector<Joint>& given = first.body().skeleton.joints;
    RigAction action = *wrapped.action;
    // Only these settings give the same joints again, whatever the markers.
    const rigging::BuildSkeleton usual{recognise_profile({given}).value_or(Profile::weightroom), false};
    if (auto* build = std::get_if<rigging::BuildSkeleton>(&action.kind)) {
        *build = usual;
    } else if (auto* automatic = std::get_if<rigging::AutoRig>(&action.kind)) {
        automatic->build = usual;
    }
    return judge_edit(judge, tool_of(action), [&] {
        Outcome outcome = perform_rigging(judge.bench, action, judge.task);
        const std::vector<Joint>& now = judge.body().skeleton.joints;
        // The record, the goals and the before picture all go by these joints.
        const auto lost = std::ranges::mismatch(given, now, {}, &Joint::name, &Joint::name).in1;
        return lost == given.end()
                   ? outcome
                   : refusal(
                         fmt::format("This lesson counts on {}, so it keeps its name and its place in the "
                                     "list. The Sandbox has no such rule.",
                                     lost->name));
    });
}

} // namespace weightroom
