#include "exercises/attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "exercises/judge.h"
#include "exercises/mending.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

bool needs_weights(const Action& action) {
    return !std::holds_alternative<action::Bind>(action) &&
           !std::holds_alternative<action::Reflect>(action) &&
           !std::holds_alternative<action::SetLimit>(action);
}

/// Either side of the body will do.
float covered(const Turn& turn, const std::vector<Travel>& travel, const Symmetry& symmetry) {
    float share = 0;
    for (const Travel& t : travel) {
        if (t.axis == turn.axis && turn.degrees != 0 &&
            (t.joint == turn.joint || symmetry.joint_twin[t.joint] == turn.joint)) {
            share = std::max(share, (turn.degrees > 0 ? t.most : t.least) / turn.degrees);
        }
    }
    return std::min(share, 1.0F);
}

} // namespace

Attempt::Attempt(std::shared_ptr<const Lesson> lesson, Seed seed, Rig character, Task& task)
    : lesson_(std::move(lesson)),
      seed_(seed),
      given_(std::make_shared<const Weights>(std::move(character.weights))),
      bench_(std::make_shared<const Body>(
          make_body(std::move(character.mesh), std::move(character.skeleton), task))) {
    record_.limit = lesson_->limit;
    if (const std::string& joint = lesson_->variant(seed).joint; !joint.empty()) {
        const JointId id = find_joint(body().skeleton, joint);
        const Motion& motion = body().skeleton[id].motion(lesson_->axis);
        turn_ = Turn{id, lesson_->axis, std::clamp(lesson_->degrees, motion.min_degrees, motion.max_degrees)};
    }
}

Outcome Attempt::apply(const Action& action, Task& task) {
    if (!record_.bound && needs_weights(action)) {
        return refusal("Nothing ties the skin to the skeleton yet. Bind first.");
    }
    Attempt next = *this;
    Judge judge{next, next.bench_, next.record_, task};
    Outcome outcome = std::visit([&](const auto& kind) { return rule(judge, kind); }, action);
    if (outcome.accepted()) {
        *this = std::move(next);
    }
    return outcome;
}

bool Attempt::came_with_weights() const {
    return std::any_of(given_->begin(), given_->end(), [](const Influences& row) { return !row.empty(); });
}

bool Attempt::met(Criterion criterion) const {
    switch (criterion) {
        case Criterion::posed:
            return record_.before && range_covered() >= enough_of_range;
        case Criterion::spotted:
            return std::any_of(record_.key.begin(), record_.key.end(),
                               [](const KeyFault& entry) { return entry.discovery == Discovery::spotted; });
        case Criterion::fixed:
            return done(Step::fix) && done(Step::prove);
        case Criterion::reflected:
            return record_.reflection.has_value();
    }
    return false;
}

bool Attempt::complete() const {
    return std::all_of(lesson_->criteria.begin(), lesson_->criteria.end(),
                       [&](Criterion c) { return met(c); });
}

bool Attempt::done(Step step) const {
    switch (step) {
        case Step::bind:
            return record_.bound && !nothing_to_find();
        case Step::pose:
            return met(Criterion::posed);
        case Step::spot:
            return record_.focus.has_value();
        case Step::fix:
            return done(Step::bind) && std::all_of(record_.gates.begin(), record_.gates.end(),
                                                   [](const Gate& gate) { return gate.holds; });
        case Step::prove:
            // Half is well beyond what nudging a few vertices across a threshold could do.
            return record_.before && record_.after &&
                   2 * record_.after->measure.faulty_vertices < record_.before->measure.faulty_vertices;
        case Step::reflect:
            return met(Criterion::reflected);
    }
    return false;
}

std::optional<Step> Attempt::step() const {
    const auto* const next =
        std::find_if(all_steps.begin(), all_steps.end(), [&](Step step) { return !done(step); });
    return next == all_steps.end() ? std::nullopt : std::optional(*next);
}

std::string Attempt::text(Step step) const {
    const auto found = lesson_->text.find(step);
    return found == lesson_->text.end() ? "" : filled_in(found->second);
}

std::string Attempt::filled_in(std::string text) const {
    const auto turn = movement();
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    const auto name = [&](JointId joint) { return body().skeleton[joint].name; };
    const std::array<std::pair<std::string_view, std::string>, 5> fields{{
        {"{joint}", turn ? name(turn->joint) : "the joint"},
        {"{motion}", turn ? body().skeleton[turn->joint].motion(turn->axis).label : "the slider"},
        {"{degrees}", fmt::format("{:.0f}", turn ? turn->degrees : lesson_->degrees)},
        {"{limit}", std::to_string(record_.limit)},
        {"{place}", faults.empty() ? "the joint" : name(commonest_home(body(), faults.front()->points))},
    }};
    // One pass, so that a joint's name is never itself taken for a field.
    for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at)) {
        const auto* const field = std::find_if(fields.begin(), fields.end(), [&](const auto& f) {
            return std::string_view(text).substr(at).starts_with(f.first);
        });
        if (field != fields.end()) {
            text.replace(at, field->first.size(), field->second);
        }
        at += field != fields.end() ? field->second.size() : 1;
    }
    return text;
}

bool Attempt::with_help() const {
    return record_.focus && record_.key[*record_.focus].discovery == Discovery::shown;
}

bool Attempt::nothing_to_find() const {
    return record_.bound && faults_to_mend(*this).empty();
}

bool Attempt::locked(View view) const {
    const auto& views = lesson_->locked_views;
    const auto listed = [&](View named) {
        return std::find(views.begin(), views.end(), named) != views.end();
    };
    // The dominant bones give away whatever the weights would.
    return !record_.focus && (listed(view) || (view == View::dominant && listed(View::weights)));
}

std::optional<Turn> Attempt::movement() const {
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    return turn_ || faults.empty() ? turn_ : faults.front()->worst;
}

float Attempt::range_covered() const {
    float share = turn_ ? covered(*turn_, record_.travel, body().symmetry) : 0;
    for (const KeyFault& entry : record_.key) {
        if (!turn_ && entry.finding.severity == Severity::fault) {
            share = std::max(share, covered(entry.finding.worst, record_.travel, body().symmetry));
        }
    }
    return share;
}

Camera Attempt::opening_camera() const {
    return lesson_->variant(seed_).camera.value_or(whole_view(body()));
}

float Attempt::brush_radius() const {
    return turn_ ? 1.2F * body().territory.radii[turn_->joint] : usual_brush_share * body().surface.extent;
}

float Attempt::nearness_to_worst(const Pose& pose) const {
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    const auto shown_by = [&](const Pose& tried, const Finding& fault) {
        return showing(fault, body(), bench_.starting_weights(), skinning_matrices(body().skeleton, tried));
    };
    float here = 0;
    float at_worst = 0;
    for (const Finding* fault : faults) {
        if (const float most = shown_by(pose_of(fault->worst), *fault); most > 0) {
            here += std::min(shown_by(pose, *fault) / most, 1.0F);
            at_worst += fault->worst == worst_turn() ? 1.0F : 0.0F;
        }
    }
    return at_worst > 0 ? std::min(here / at_worst, 1.0F) : 0;
}

Turn Attempt::worst_turn() const {
    if (record_.focus) {
        return record_.key[*record_.focus].finding.worst;
    }
    return movement().value_or(Turn{});
}

Pose Attempt::worst_pose() const {
    return pose_of(worst_turn());
}

const Weights& Attempt::weights_in(const Shot& shot) const {
    return shot.role == ShotRole::before ? bench_.starting_weights() : bench_.weights();
}

} // namespace weightroom
