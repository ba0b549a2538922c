#include "exercises/goals.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/judge.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

bool all_met(const std::vector<Target>& targets, const Specimen& specimen) {
    return std::ranges::all_of(targets, [&](const Target& target) {
        return !target.bounded() || target.met_by(reading(target, specimen));
    });
}

std::string with_readings(std::string text, const std::vector<Target>& targets, const Specimen& specimen) {
    for (const Target& target : targets) {
        const std::string field = fmt::format("{{{}}}", name_of(target.of));
        for (std::size_t at = text.find(field); at != std::string::npos; at = text.find(field, at)) {
            text.replace(at, field.size(), reading_text(target.of, reading(target, specimen)));
        }
    }
    return specimen.attempt.filled_in(std::move(text));
}

/// What to say, if the goal is reached. `taken` is the name of the Action, or empty if another goal had it.
std::optional<std::string> reply_on_reaching(const Attempt& attempt, const Goal& goal,
                                             std::string_view taken) {
    if (!goal.refusal.empty()) {
        return std::nullopt;
    }
    const Specimen specimen = specimen_of(attempt);
    const bool tried = goal.after.empty() || std::ranges::count(goal.after, taken) > 0;
    const bool mended = !goal.after.empty() && attempt.done(Step::fix);
    const bool forestalled = mended && goal.unless.empty() && !goal.otherwise.empty();
    if (tried && !forestalled && setup_suits(attempt, goal) && all_met(goal.targets, specimen)) {
        return with_readings(goal.reply, goal.targets, specimen);
    }
    if (mended || (!goal.unless.empty() && all_met(goal.unless, specimen))) {
        return goal.otherwise.empty() ? "You have mended that already, so there is nothing left to try it on."
                                      : with_readings(goal.otherwise, goal.targets, specimen);
    }
    return std::nullopt;
}

Outcome finish(Judge& judge, const LessonStep& step, bool helped, std::string reply) {
    StepRecord& record = judge.record.steps[step.title];
    record.done = true;
    record.helped = helped;
    record.reply = reply;
    return {helped ? Tone::miss : Tone::success, std::move(reply)};
}

Outcome answer(Judge& judge, const LessonStep& step, const std::string& id) {
    const Question& question = *step.question;
    const std::vector<Option> options = options_of(judge.attempt, step);
    const auto chosen = std::ranges::find(options, id, &Option::id);
    if (chosen == options.end()) {
        return refusal(fmt::format("“{}” is not one of this question's options.", id));
    }
    if (id == question.answer) {
        return finish(judge, step, false, chosen->reply);
    }
    std::vector<std::string>& wrong = judge.record.steps[step.title].wrong;
    if (std::ranges::count(wrong, id) > 0) {
        return refusal("You have tried that one. " + chosen->reply);
    }
    wrong.push_back(id);
    if (std::ssize(wrong) < question.tries) {
        return {Tone::miss, chosen->reply};
    }
    const Option& right = *std::ranges::find(options, question.answer, &Option::id);
    return finish(judge, step, true,
                  fmt::format("{}\nThe answer is “{}”. {}", chosen->reply, right.text, right.reply));
}

} // namespace

const StepRecord& record_of(const Attempt& attempt, const LessonStep& step) {
    static const StepRecord blank;
    const auto found = attempt.record().steps.find(step.title);
    return found != attempt.record().steps.end() ? found->second : blank;
}

bool is_done(const Attempt& attempt, const LessonStep& step) {
    return record_of(attempt, step).done;
}

bool all_earned(const Attempt& attempt, Step kind) {
    return attempt.lesson().has(kind) &&
           std::ranges::all_of(attempt.lesson().steps, [&](const LessonStep& step) {
               return step.kind != kind || (is_done(attempt, step) && !record_of(attempt, step).helped);
           });
}

bool setup_suits(const Attempt& attempt, const Goal& goal) {
    if (goal.setup.empty() || goal.setup == all_setups) {
        return goal.setup.empty() || side_by_side(attempt);
    }
    const Setup* on = setup_on(attempt);
    return on != nullptr && on->id == goal.setup;
}

Staging staging_of(const LessonStep& step) {
    return step.goal ? step.goal->staging : step.question ? step.question->staging : Staging{};
}

std::optional<Camera> staged_camera(const Attempt& attempt, const LessonStep& step) {
    std::optional<Camera> camera = staging_of(step).camera;
    if (!camera || !on_right_side(attempt)) {
        return camera;
    }
    const Symmetry& symmetry = attempt.body().symmetry;
    const Vec3 eye = symmetry.reflected(camera_frame(*camera).origin);
    camera->target = symmetry.reflected(camera->target);
    return looking_from(*camera, normalized(eye - camera->target));
}

bool may_skip(const Attempt& attempt, const LessonStep& step) {
    return step.goal && record_of(attempt, step).hints >= std::ssize(step.hints);
}

std::vector<Option> options_of(const Attempt& attempt, const LessonStep& step) {
    const std::vector<Option>& given = step.question->options;
    std::vector<Option> options;
    if (step.question->setups) {
        for (const Setup* setup : setups_of(attempt)) {
            if (const auto option = std::ranges::find(given, setup->id, &Option::id); option != given.end()) {
                options.push_back({option->id, label_of(attempt, *setup), option->reply});
            }
        }
    } else {
        const auto place = static_cast<Seed>(&step - attempt.lesson().steps.data());
        for (const std::size_t index : shuffled(given.size(), attempt.seed(), place)) {
            options.push_back(given[index]);
            options.back().text = attempt.filled_in(given[index].text);
        }
    }
    for (Option& option : options) {
        option.reply = attempt.filled_in(option.reply);
    }
    return options;
}

Outcome rule(Judge& judge, const action::Choose& choice) {
    const LessonStep* step = judge.attempt.step_at_hand();
    if (step != nullptr && step->question) {
        return answer(judge, *step, choice.option);
    }
    if (step == nullptr || !step->goal || choice.option != skip_option) {
        return refusal("No question has been asked.");
    }
    return may_skip(judge.attempt, *step)
               ? finish(judge, *step, true, "Skipped. To complete the lesson, reach this in a fresh attempt.")
               : refusal("Read this step's hints first.");
}

void check_refusal(Judge& judge, const Action& action, Outcome& outcome) {
    const LessonStep* step = judge.attempt.step_at_hand();
    if (step != nullptr && step->goal && !step->goal->refusal.empty() &&
        std::ranges::count(step->goal->after, name_of(action)) > 0 &&
        outcome.reply.find(step->goal->refusal) != std::string::npos) {
        outcome =
            finish(judge, *step, false, outcome.reply + "\n" + judge.attempt.filled_in(step->goal->reply));
    }
}

void check_goals(Judge& judge, const Action& action, Outcome& outcome) {
    note_tested(judge.attempt, judge.record);
    std::string_view taken = name_of(action);
    for (const LessonStep* step = judge.attempt.step_at_hand(); step != nullptr && step->goal;
         step = judge.attempt.step_at_hand()) {
        const auto reply = reply_on_reaching(judge.attempt, *step->goal, std::exchange(taken, ""));
        if (!reply) {
            return;
        }
        finish(judge, *step, false, *reply);
        // An edit that was asked for is no setback, whatever it did.
        if (outcome.tone == Tone::miss && !step->goal->after.empty()) {
            outcome.reply.clear();
        }
        outcome.reply.append(outcome.reply.empty() ? "" : " ").append(*reply);
        outcome.tone = Tone::success;
    }
}

} // namespace weightroom
