#include "exercises/rejudging_notes.h"

#include <algorithm>

#include "engine/text.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {
namespace {

/// Two learners may click the same pixel once, or give the same short answer, but not both, and they do not
/// click the same pixels twice. The answer is in bytes: some five words of English, or eight letters of
/// Chinese.
constexpr std::size_t telling_places = 2;
constexpr std::size_t telling_answer = 24;

std::size_t places_picked_in(const Action& action) {
    if (const auto* stroke = std::get_if<action::Stroke>(&action)) {
        return stroke->dabs.size();
    }
    if (const auto* sculpt = rig_kind<rigging::Sculpt>(action)) {
        return sculpt->stroke.dabs.size();
    }
    if (const auto* marker = rig_kind<rigging::PlaceMarker>(action)) {
        return marker->place ? 1 : 0;
    }
    if (is_one_of<action::Gradient>(action)) {
        return 2;
    }
    return is_one_of<action::Spot, action::MoveJoint>(action) ? 1 : 0;
}

std::optional<FaultKind> newly_spotted(const Attempt& before, const Attempt& after) {
    const std::vector<KeyFault>& key = after.record().key;
    for (std::size_t index = 0; index < key.size(); ++index) {
        if (key[index].discovery == Discovery::spotted && key[index].finding.severity == Severity::fault &&
            before.record().key[index].discovery == Discovery::hidden) {
            return key[index].finding.kind;
        }
    }
    return std::nullopt;
}

/// The judge is asked which other name would have been right there.
std::optional<FaultKind> kind_under(const Attempt& before, action::Spot spot, Task& task) {
    const FaultKind named = spot.kind;
    for (const FaultKind kind : all_fault_kinds) {
        const auto is_kind = [&](const KeyFault& entry) { return entry.finding.kind == kind; };
        if (kind != named && std::ranges::any_of(before.record().key, is_kind)) {
            Attempt trial = before;
            spot.kind = kind;
            trial.apply(spot, task);
            if (const auto actual = newly_spotted(before, trial)) {
                return actual;
            }
        }
    }
    return std::nullopt;
}

std::vector<FaultMet> faults_met_in(const Attempt& attempt) {
    std::vector<FaultMet> faults;
    for (const KeyFault& entry : attempt.record().key) {
        if (entry.finding.severity != Severity::fault || !attempt.lesson().has(Step::spot)) {
            continue;
        }
        const auto known = std::ranges::find(faults, entry.finding.kind, &FaultMet::kind);
        if (known == faults.end()) {
            faults.push_back({entry.finding.kind, entry.discovery});
        } else if (known->discovery == Discovery::hidden || entry.discovery == Discovery::spotted) {
            known->discovery = entry.discovery;
        }
    }
    return faults;
}

Achievement achievement_of(const Attempt& attempt, bool begun) {
    Achievement achievement{attempt.lesson().criteria, attempt.complete(), attempt.record().hints,
                            attempt.with_help(), begun};
    std::erase_if(achievement.met, [&](Criterion criterion) { return !attempt.met(criterion); });
    return achievement;
}

} // namespace

void RejudgingNotes::add(const Action& action, const Attempt& before, const Attempt& after, Task& task) {
    if (!result_.achievement.complete) {
        result_.achievement =
            achievement_of(after, result_.achievement.begun || !is_one_of<action::Bind>(action));
    }
    if (const auto* reflect = std::get_if<action::Reflect>(&action)) {
        result_.answers.push_back(reflect->text);
        return;
    }
    played_ += action_text(action, before.body().skeleton);
    places_ += places_picked_in(action);
    if (const auto* spot = std::get_if<action::Spot>(&action)) {
        if (const auto actual = newly_spotted(before, after)) {
            result_.spots.push_back({spot->kind, actual, true});
        } else if (after.record().misses > before.record().misses) {
            result_.spots.push_back({spot->kind, kind_under(before, *spot, task), false});
        }
    }
}

Rejudged RejudgingNotes::result(const Attempt& last) const {
    Rejudged result = result_;
    result.faults = faults_met_in(last);
    result.fingerprint = fingerprint();
    if (!last.lesson().cards.empty()) {
        result.question = last.filled_in(last.lesson().cards.front().question);
    }
    return result;
}

std::optional<std::size_t> RejudgingNotes::fingerprint() const {
    if (places_ >= telling_places) {
        return std::hash<std::string>{}(played_);
    }
    const std::string answer(result_.answers.empty() ? "" : trimmed(result_.answers.back()));
    return answer.size() >= (places_ > 0 ? 1 : telling_answer)
               ? std::optional(std::hash<std::string>{}(played_ + answer))
               : std::nullopt;
}

} // namespace weightroom
