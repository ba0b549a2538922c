#include "tests/exercises/play.h"

#include <algorithm>
#include <map>
#include <random>
#include <stdexcept>

namespace weightroom::test {
namespace {

Attempt fresh(std::string_view id, Seed seed, RiggedCharacter character) {
    Task task;
    return {builtin_lesson(id), seed, std::move(character), task};
}

/// Attempts are cheap to copy and slow to make.
const Attempt& cached(std::string_view id, Seed seed) {
    static std::map<std::pair<std::string, Seed>, Attempt> made;
    const std::pair key(std::string(id), seed);
    if (!made.contains(key)) {
        made.emplace(key, fresh(id, seed, load_character(*builtin_lesson(id), seed, std::nullopt)));
    }
    return made.at(key);
}

bool among(const Action& action, const std::vector<std::string_view>& names) {
    return std::find(names.begin(), names.end(), name_of(action)) != names.end();
}

} // namespace

std::shared_ptr<const Lesson> builtin_lesson(std::string_view id) {
    static const std::vector<Pack> packs = read_packs(WEIGHTROOM_SOURCE_DIR "/lessons");
    return find_lesson(packs, id);
}

Play::Play(std::string_view lesson, Seed seed) : attempt(cached(lesson, seed)) {}

Play::Play(Rig own_model, Seed seed) : attempt(fresh("own-model", seed, std::move(own_model))) {}

Outcome Play::operator()(const Action& action) {
    Task task;
    return attempt.apply(action, task);
}

Play& Play::all(const std::vector<Action>& actions) {
    for (const Action& action : actions) {
        (*this)(action);
    }
    return *this;
}

Play& Play::pose() {
    return all({action::Bind{}, action::Sweep{}, action::Screenshot{}});
}

Play& Play::finish() {
    return all({action::Screenshot{ShotRole::after}, action::Reflect{"Nobody had tried a pose."}});
}

action::Spot Play::spot_of(FaultKind kind) const {
    const std::vector<PointId>& points = fault(kind).points;
    return {attempt.body().surface.points[points[points.size() / 2]], kind};
}

std::vector<Action> Play::solution() const {
    Task task;
    return solution_of(attempt, task);
}

const Finding& Play::fault(FaultKind kind) const {
    for (const KeyFault& entry : attempt.record().key) {
        if (entry.finding.kind == kind && entry.finding.severity == Severity::fault) {
            return entry.finding;
        }
    }
    throw std::logic_error("the answer key has no such fault");
}

const Gate& Play::gate(GateKind kind) const {
    return attempt.record().gates.at(static_cast<std::size_t>(kind));
}

std::vector<Action> only(std::vector<Action> actions, const std::vector<std::string_view>& names) {
    std::erase_if(actions, [&](const Action& action) { return !among(action, names); });
    return actions;
}

std::vector<Action> without(std::vector<Action> actions, const std::vector<std::string_view>& names) {
    std::erase_if(actions, [&](const Action& action) { return among(action, names); });
    return actions;
}

std::vector<Action> jittered(std::vector<Action> actions, Seed seed) {
    std::mt19937 dice(seed);
    const auto wobble = [&] { return static_cast<float>(dice() % 2001) / 1000 - 1; };
    for (Action& action : actions) {
        if (auto* stroke = std::get_if<action::Stroke>(&action)) {
            for (Vec3& dab : stroke->dabs) {
                dab += Vec3{wobble(), wobble(), wobble()} * (0.2F * stroke->radius);
            }
            stroke->radius *= 1.1F + 0.2F * wobble();
        }
    }
    return actions;
}

} // namespace weightroom::test
