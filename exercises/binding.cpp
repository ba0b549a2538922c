#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"
#include "exercises/answer_key.h"
#include "exercises/gates.h"
#include "exercises/judge.h"
#include "exercises/planting.h"

namespace weightroom {
namespace {

/// Everything that was learnt about other weights is void.
Outcome start_from(Judge& judge, Weights weights, const std::optional<Finding>& planted, std::string reply) {
    Record& record = judge.record;
    judge.bench.start_from(std::move(weights));
    judge.bench.set_pose({});
    record.bound = true;
    record.planted = planted.has_value();
    record.start = judge.bench.next_checkpoint();
    judge.bench.set_next_checkpoint(record.start + 1);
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

} // namespace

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
    if (judge.record.bound && (!bind.method || bind.method == judge.record.method)) {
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
    // On a bare bench, and with no limit: limiting is the learner's job.
    const action::Bind whole{.method = judge.record.method, .limit = judge.body().skeleton.size()};
    Weights weights = keep ? attempt.given_weights()
                           : bound_weights(Workbench(judge.bench.shared_body()), whole, nullptr, judge.task);
    plant_lesson_faults(weights, attempt, judge.task);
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

Outcome rule(Judge& /*judge*/, const action::MoveJoint& /*move*/) {
    return refusal("A lesson's answer key counts on its skeleton. Joints are moved in the Sandbox.");
}

} // namespace weightroom
