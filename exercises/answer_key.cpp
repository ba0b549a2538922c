#include "exercises/answer_key.h"

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "exercises/planting.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// Looking for a view of a fault takes many rays, and nobody mends more than this many in one sitting.
constexpr int most_faults = 24;

/// A fault belongs to a lesson if the lesson's movement shows it, on either side of the body.
bool shown_by_lesson(Finding& finding, const Judge& judge, Turn turn) {
    const Body& body = judge.body();
    float most = 0;
    for (const JointId joint : {turn.joint, body.symmetry.joint_twin[turn.joint].value_or(turn.joint)}) {
        turn.joint = joint;
        const float shown =
            showing(finding, body, judge.bench.weights(), skinning_matrices(body.skeleton, pose_of(turn)));
        if (shown >= 1 && shown > most) {
            most = shown;
            finding.worst = turn;
        }
    }
    return most > 0;
}

} // namespace

void plant_lesson_faults(Weights& weights, const Attempt& attempt, Task& /*task*/) {
    for (const FaultRecipe& recipe : attempt.lesson().variant(attempt.seed()).faults) {
        plant_fault(weights, attempt.body(), recipe);
    }
}

std::vector<KeyFault> answer_key(const Judge& judge, const std::optional<Finding>& planted) {
    const Body& body = judge.body();
    const Weights& weights = judge.bench.weights();
    const auto movement = judge.attempt.lesson().needs_model() ? std::nullopt : judge.attempt.movement();
    std::vector<Finding> findings = diagnose(body, weights);
    std::stable_partition(findings.begin(), findings.end(), [&](const Finding& finding) {
        return planted && finding.points == planted->points;
    });
    std::vector<KeyFault> key;
    int faults = 0;
    for (Finding& finding : findings) {
        const bool fair =
            finding.severity == Severity::fault && faults < most_faults &&
            (movement ? shown_by_lesson(finding, judge, *movement) : can_be_seen(body, weights, finding));
        finding.severity = fair ? Severity::fault : Severity::note;
        faults += fair ? 1 : 0;
        key.push_back({std::move(finding)});
    }
    const auto order = [&](const KeyFault& entry) {
        return std::pair(entry.finding.severity, movement && entry.finding.worst != *movement);
    };
    std::stable_sort(key.begin(), key.end(),
                     [&](const KeyFault& a, const KeyFault& b) { return order(a) < order(b); });
    return key;
}

bool enough_spotted(const Attempt& attempt) {
    return std::ranges::count(attempt.record().key, Discovery::spotted, &KeyFault::discovery) > 0;
}

bool enough_found(const Attempt& attempt) {
    return attempt.record().focus.has_value();
}

} // namespace weightroom
