#include "exercises/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/rig/twist.h"
#include "engine/text.h"
#include "exercises/answer_key.h"
#include "exercises/gates.h"
#include "exercises/known_binds.h"
#include "exercises/planting.h"
#include "exercises/spoiling.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// Before any fault. With no method, the weights of the model's file.
Weights sound_weights(const Attempt& attempt, std::optional<BindMethod> method, Task& task) {
    task.report(0); // Weights that are known already take no work, in which to notice Cancel.
    if (!method) {
        return attempt.given_weights();
    }
    const std::shared_ptr<const Body>& body = attempt.bench().shared_body();
    const auto bind = [&] { return unlimited_bind(body, *method, task); };
    // A learner's own model may be too large to keep.
    return attempt.lesson().needs_model() ? bind() : known_bind(body, *method, bind);
}

void write_key(Judge& judge, const std::optional<Finding>& planted) {
    const Attempt& attempt = judge.attempt;
    if (!attempt.lesson().local_gates || attempt.lesson().needs_model()) {
        judge.record.key = answer_key(judge, planted, nullptr);
        return;
    }
    const Weights sound = sound_weights(attempt, judge.record.method, judge.task);
    judge.record.key = answer_key(judge, planted, &sound);
    // Mirroring such a model would change what its maker meant. The mark has no reason, as no learner made
    // it.
    if (!audit_weights(sound, judge.body().surface, judge.body().symmetry, 1).asymmetric.empty()) {
        judge.record.deliberate.push_back({GateKind::symmetric, "", points_of(mending_area(attempt))});
    }
}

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
    if (judge.attempt.lesson().has_answer_key()) {
        write_key(judge, planted);
    }
    record.gates = check_gates(judge.attempt);
    if (judge.attempt.nothing_to_find()) {
        reply =
            "The diagnosis finds no pinch, bleed or unweighted skin that a pose would show. Plant a fault to "
            "practise on. Your file is not changed.";
    }
    return {.tone = Tone::success, .reply = std::move(reply), .checkpoint = record.start};
}

Weights first_weights(const Attempt& attempt, Task& task) {
    const Setup* setup = setup_on(attempt);
    return setup != nullptr
               ? weights_of(attempt, *setup, task)
               : with_lesson_faults(sound_weights(attempt, attempt.record().method, task), attempt);
}

bool joints_have_moved(const Workbench& bench) {
    return std::ranges::any_of(std::span(bench.history()).first(bench.edits_done()), [](const auto& edit) {
        return !edit->joints.empty() || (edit->rig && !edit->vertices.empty());
    });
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
    const auto method = setup.bind ? setup.bind : starting_method(attempt.lesson(), attempt.given_weights());
    Weights weights = with_lesson_faults(sound_weights(attempt, method, task), attempt);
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
    const std::optional<BindMethod> usual = starting_method(lesson, attempt.given_weights());
    if (bind.method && !lesson.needs_model() && !usual) {
        return refusal(
            "This lesson is about mending the weights that its model came with, so it offers no bind.");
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

    judge.record.method = bind.method ? bind.method : usual;
    const bool keep = !judge.record.method;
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

} // namespace weightroom
