#include "exercises/attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "exercises/answer_key.h"
#include "exercises/goals.h"
#include "exercises/judge.h"
#include "exercises/mending.h"
#include "exercises/movements.h"
#include "exercises/results.h"

namespace weightroom {
namespace {

bool needs_weights(const Action& action) {
    return !is_one_of<action::Bind, action::Reflect, action::SetLimit>(action);
}

std::string escaped(std::string_view text) {
    std::string markdown;
    for (const char letter : text) {
        if (std::string_view("\\`*_[]<>&!#|").find(letter) != std::string_view::npos) {
            markdown += '\\';
        }
        markdown += letter;
    }
    return markdown;
}

} // namespace

Attempt::Attempt(std::shared_ptr<const Lesson> lesson, Seed seed, RiggedCharacter character, Task& task)
    : lesson_(std::move(lesson)),
      seed_(seed),
      given_(std::make_shared<const Weights>(std::move(character.weights))),
      bench_(std::make_shared<const Body>(
                 make_body(std::move(character.mesh), std::move(character.skeleton), task)),
             std::move(character.rigging)) {
    record_.limit = lesson_->limit;
    for (const Movement& movement : lesson_->variant(seed).movements) {
        const JointId joint = find_joint(body().skeleton, movement.joint);
        const Motion& motion = body().skeleton[joint].motion(movement.axis);
        turns_.push_back(
            {joint, movement.axis, std::clamp(movement.degrees, motion.min_degrees, motion.max_degrees)});
    }
}

Outcome Attempt::apply(const Action& action, Task& task) {
    if (!record_.bound && needs_weights(action)) {
        return refusal("Nothing ties the skin to the skeleton yet. Bind first.");
    }
    if (!fits(action, body().skeleton)) {
        return refusal(std::string(joint_is_gone));
    }
    Attempt next = *this;
    Judge judge{next, next.bench_, next.record_, task};
    Outcome outcome = std::visit([&](const auto& kind) { return rule(judge, kind); }, action);
    if (!outcome.accepted()) {
        next = *this;
        check_refusal(judge, action, outcome);
    }
    if (outcome.accepted()) {
        check_goals(judge, action, outcome);
        *this = std::move(next);
    }
    return outcome;
}

bool Attempt::came_with_weights() const {
    return !std::ranges::all_of(*given_, &Influences::empty);
}

bool Attempt::met(Criterion criterion) const {
    switch (criterion) {
        case Criterion::posed:
            return record_.before && range_covered() >= enough_range_for(*lesson_);
        case Criterion::spotted:
            return enough_spotted(*this);
        case Criterion::fixed:
            return done(Step::fix) && done(Step::prove);
        case Criterion::reflected:
            return record_.reflection.has_value();
        case Criterion::answered:
            return all_earned(*this, Step::choose);
        case Criterion::reached:
            return all_earned(*this, Step::reach);
    }
    return false;
}

bool Attempt::complete() const {
    return std::ranges::all_of(lesson_->criteria, [&](Criterion c) { return met(c); });
}

bool Attempt::done(Step step) const {
    switch (step) {
        case Step::bind:
            return record_.bound && !nothing_to_find();
        case Step::pose:
            return met(Criterion::posed);
        case Step::spot:
            return enough_found(*this);
        case Step::fix:
            return lesson_->has(Step::fix) && done(Step::bind) &&
                   std::ranges::all_of(record_.gates, [](const Gate& gate) { return gate.holds; });
        case Step::prove:
            return record_.before && record_.after &&
                   static_cast<float>(record_.after->measure.faulty_vertices) <
                       (1 - lesson_->thresholds.improvement) *
                           static_cast<float>(record_.before->measure.faulty_vertices);
        case Step::reflect:
            return met(Criterion::reflected);
        case Step::reach:
        case Step::choose:
            break;
    }
    return false;
}

bool Attempt::done(const LessonStep& step) const {
    return step.kind == Step::reach || step.kind == Step::choose ? is_done(*this, step) : done(step.kind);
}

const LessonStep* Attempt::step_at_hand() const {
    const auto next =
        std::ranges::find_if(lesson_->steps, [&](const LessonStep& step) { return !done(step); });
    return next == lesson_->steps.end() ? nullptr : &*next;
}

std::optional<Step> Attempt::step() const {
    const LessonStep* next = step_at_hand();
    return next == nullptr ? std::nullopt : std::optional(next->kind);
}

std::string Attempt::filled_in(std::string text, bool markdown) const {
    const auto turn = movement();
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    // The side is the variant's, whichever of its movements is at hand.
    const auto first = turns_.empty() ? turn : turns_.front();
    const bool left = !first || body().symmetry.side(body().skeleton[first->joint].head) >= 0;
    const auto name = [&](JointId joint) { return body().skeleton[joint].name; };
    const std::array<std::pair<std::string_view, std::string>, 7> fields{{
        {"{joint}", turn ? name(turn->joint) : "the joint"},
        {"{motion}", turn ? body().skeleton[turn->joint].motion(turn->axis).label : "the slider"},
        {"{degrees}", fmt::format("{:.0f}", turn ? std::abs(turn->degrees) : 90)},
        {"{side}", left ? "left" : "right"},
        {"{other side}", left ? "right" : "left"},
        {"{limit}", std::to_string(record_.limit)},
        {"{place}", faults.empty() ? "the joint" : name(commonest_home(body(), faults.front()->points))},
    }};
    // One pass, so that a joint's name is never itself taken for a field.
    for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at)) {
        const auto* const field = std::find_if(fields.begin(), fields.end(), [&](const auto& f) {
            return std::string_view(text).substr(at).starts_with(f.first);
        });
        if (field == fields.end()) {
            ++at;
            continue;
        }
        const std::string value = markdown ? escaped(field->second) : field->second;
        text.replace(at, field->first.size(), value);
        at += value.size();
    }
    return text;
}

bool Attempt::with_help() const {
    return was_helped(record_);
}

bool Attempt::nothing_to_find() const {
    return lesson_->has(Step::spot) && record_.bound && faults_to_mend(*this).empty();
}

bool Attempt::locked(View view) const {
    const auto listed = [&](View named) { return std::ranges::count(lesson_->locked_views, named) > 0; };
    // The dominant bones give away whatever the weights would.
    return !enough_found(*this) && (listed(view) || (view == View::dominant && listed(View::weights)));
}

const Weights& Attempt::weights_in(const Shot& shot) const {
    return shot.role == ShotRole::before ? bench_.starting_weights() : bench_.weights();
}

} // namespace weightroom
