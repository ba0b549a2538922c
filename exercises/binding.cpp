#include "exercises/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rig/twist.h"
#include "engine/text.h"
#include "exercises/answer_key.h"
#include "exercises/gates.h"
#include "exercises/known_binds.h"
#include "exercises/planting.h"

namespace weightroom {
namespace {

/// Everything that was learnt about other weights is void.
Outcome start_from(Judge& judge, Weights weights, const std::optional<Finding>& planted, std::string reply) {
    Record& record = judge.record;
    begin_history(judge, std::move(weights));
    judge.bench.set_pose({});
    record.bound = true;
    record.planted = planted.has_value();
    record.travel.clear();
    record.deliberate.clear();
    record.before = record.after = std::nullopt;
    record.key.clear();
    if (judge.attempt.lesson().has(Step::spot) || judge.attempt.lesson().has(Step::fix)) {
        record.key = answer_key(judge, planted);
    }
    record.gates = check_gates(judge.attempt);
    if (judge.attempt.nothing_to_find()) {
        reply =
            "The diagnosis finds no pinch, bleed or unweighted skin that a pose would show. Plant a fault to "
            "practise on. Your file is not changed.";
    }
    return {.tone = Tone::success, .reply = std::move(reply), .checkpoint = record.start};
}

/// On a bare bench, and with no limit: limiting is the learner's job.
Weights plain_bind(const std::shared_ptr<const Body>& body, BindMethod method, Task& task) {
    return bound_weights(Workbench(body), {.method = method, .limit = body->skeleton.size()}, nullptr, task);
}

Weights lesson_bind(const Attempt& attempt, BindMethod method, Task& task) {
    const std::shared_ptr<const Body>& body = attempt.bench().shared_body();
    const auto bind = [&] { return plain_bind(body, method, task); };
    // A learner's own model may be too large to keep.
    Weights weights = attempt.lesson().needs_model() ? bind() : known_bind(body, method, bind);
    plant_lesson_faults(weights, attempt, task);
    return weights;
}

Weights first_weights(const Attempt& attempt, Task& task) {
    if (!attempt.record().method) {
        Weights weights = attempt.given_weights();
        plant_lesson_faults(weights, attempt, task);
        return weights;
    }
    const Setup* setup = setup_on(attempt);
    return setup != nullptr ? weights_of(attempt, *setup, task)
                            : lesson_bind(attempt, *attempt.record().method, task);
}

bool joints_have_moved(const Workbench& bench) {
    return std::ranges::any_of(std::span(bench.history()).first(bench.edits_done()),
                               [](const auto& edit) { return !edit->joints.empty(); });
}

} // namespace

CheckpointId begin_history(Judge& judge, Weights weights) {
    const std::shared_ptr<const Study>& study = judge.attempt.lesson().study;
    judge.bench.start_from(std::move(weights));
    judge.bench.set_auto_normalize(!study || study->auto_normalize);
    judge.record.start = judge.bench.next_checkpoint();
    judge.bench.set_next_checkpoint(judge.record.start + 1);
    return judge.record.start;
}

Weights weights_of(const Attempt& attempt, const Setup& setup, Task& task) {
    const Body& body = attempt.body();
    Weights weights = lesson_bind(attempt, setup.bind.value_or(attempt.lesson().bind), task);
    for (const FaultRecipe& recipe : setup.faults) {
        plant_fault(weights, body, recipe);
    }
    if (setup.twist) {
        for (const JointId driver : with_twin(body, attempt.movements().front().joint)) {
            split_along_twist(weights, body.mesh, body.skeleton, driver);
        }
    }
    return weights;
}

Outcome rule(Judge& judge, const action::Bind& bind) {
    const Attempt& attempt = judge.attempt;
    const Lesson& lesson = attempt.lesson();
    if (bind.method == BindMethod::external || bind != action::Bind{bind.method}) {
        return refusal(
            "A lesson binds with a built-in method and its usual settings. The Sandbox has the rest.");
    }
    if (bind.method && !lesson.needs_model() && *bind.method != lesson.bind) {
        return refusal(fmt::format("This lesson is about mending the {} bind, so it offers no other.",
                                   name_of(lesson.bind)));
    }
    if (joints_have_moved(judge.bench)) {
        return refusal("Each move of a joint has bound the skin again already.");
    }
    if (judge.record.bound && (!bind.method || !lesson.needs_model() || bind.method == judge.record.method)) {
        Outcome outcome = judge_edit(judge, std::nullopt, [&] {
            return commit_edit(judge.bench, confined(judge.bench, judge.bench.starting_weights()),
                               "Bind again", "");
        });
        outcome.reply = "The same bind gives the same weights, and the same faults with them.";
        return outcome;
    }
    if (judge.record.focus) {
        return refusal(
            "You have found a fault in this bind. Mend it, or start a fresh attempt to try another method.");
    }

    const bool keep = lesson.needs_model() && !bind.method && attempt.came_with_weights();
    judge.record.method = keep ? std::nullopt : std::optional(bind.method.value_or(lesson.bind));
    Weights weights = first_weights(attempt, judge.task);
    const std::string size = fmt::format("{} to {}", vertices_counted(weights.size()),
                                         counted(judge.body().skeleton.size(), "joint", "joints"));
    return start_from(judge, std::move(weights), std::nullopt,
                      keep
                          ? fmt::format("The file binds {}. At rest it looks fine.", size)
                          : fmt::format("Bound {}. No errors, no warnings. At rest it looks perfect.", size));
}

Outcome rule(Judge& judge, const action::Plant& plant) {
    if (!judge.attempt.lesson().needs_model()) {
        return refusal("This lesson has its faults already. Faults are planted only in a model of your own.");
    }
    if (judge.record.focus || judge.record.planted) {
        return refusal("There is already a fault to mend. Start a fresh attempt for another.");
    }
    auto planted = plant_somewhere(judge.body(), judge.bench.starting_weights(), plant.kind,
                                   judge.attempt.seed(), judge.task);
    if (!planted) {
        return refusal(
            plant.kind ? "This model has no place where that kind of fault would show. Try another kind."
                       : "This model has no place where a fault would show. Try one with limbs that bend.");
    }
    return start_from(judge, std::move(planted->weights), planted->finding,
                      "One fault has been planted. Your file is not changed. Pose the model and find it.");
}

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
        return plain_bind(moved.shared_body(), method, task);
    };
    return move_joint(judge.bench, move, binder, judge.task);
}

} // namespace weightroom
