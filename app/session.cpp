#include "app/session.h"

namespace weightroom {
namespace {

progress::Entry lesson_entry(const Attempt& before, const Decision& decision,
                             const Photographer& photographer) {
    const auto& [action, attempt, outcome] = decision;
    const Skeleton& skeleton = attempt.body().skeleton;
    progress::Entry entry = entry_for(action, outcome, before.bench(), attempt.bench());
    entry.action.complete = attempt.complete();
    for (const Shot& shot : outcome.shots) {
        entry.screenshots.push_back({std::string(name_of(shot.role)), pose_text(shot.pose, skeleton),
                                     camera_text(shot.camera), shot.redrawn, photographer(attempt, shot)});
    }
    if (const auto* reflect = std::get_if<action::Reflect>(&action);
        reflect != nullptr && outcome.accepted()) {
        entry.reflection = {attempt.filled_in(attempt.lesson().cards.front().question), reflect->text};
    }
    for (const Criterion criterion : attempt.lesson().criteria) {
        entry.criteria.emplace(name_of(criterion), attempt.met(criterion));
    }
    return entry;
}

} // namespace

Decision decide(Attempt attempt, Action action, Task& task) {
    Outcome outcome = attempt.apply(action, task);
    return {std::move(action), std::move(attempt), std::move(outcome)};
}

void Session::commit(Decision decision, const Photographer& photographer) {
    progress::Entry entry = lesson_entry(attempt_, decision, photographer);
    attempt_ = std::move(decision.attempt);
    record(std::move(entry), save_state(attempt_));
}

Decider decider_for(Session& session, Photographer photographer) {
    return [&session, photographer = std::move(photographer)](const Action& action) {
        return [&session, photographer, action, attempt = session.attempt()](Task& task) {
            const Decision decision = decide(attempt, action, task);
            return Verdict{decision.outcome,
                           [&session, photographer, decision] { session.commit(decision, photographer); }};
        };
    };
}

} // namespace weightroom
