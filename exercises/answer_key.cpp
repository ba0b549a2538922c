#include "exercises/answer_key.h"

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "exercises/known_faults.h"
#include "exercises/lottery.h"
#include "exercises/mending.h"
#include "exercises/sights.h"
#include "exercises/spoiling.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// Looking for a view of a fault takes many rays, and nobody mends more than this many in one sitting.
constexpr int most_faults = 24;

/// A fault belongs to a lesson if one of its movements shows it, on either side of the body.
bool shown_by_lesson(Finding& finding, const Judge& judge) {
    const Body& body = judge.body();
    float most = 0;
    for (const Turn& turn : judge.attempt.movements()) {
        for (const JointId joint : with_twin(body, turn.joint)) {
            const Turn tried{joint, turn.axis, turn.degrees};
            const float shown = plainness(finding, body, judge.bench.weights(), {pose_of(tried)});
            if (shown >= 1 && shown > most) {
                most = shown;
                finding.worst = tried;
            }
        }
    }
    return most > 0;
}

int different(const Attempt& attempt, bool shown_too) {
    std::vector<const Finding*> found;
    for (const KeyFault& entry : attempt.record().key) {
        if ((entry.discovery == Discovery::spotted || (shown_too && entry.discovery == Discovery::shown)) &&
            std::ranges::none_of(found, [&](const Finding* other) {
                return same_fault(attempt.body(), entry.finding, *other);
            })) {
            found.push_back(&entry.finding);
        }
    }
    return static_cast<int>(found.size());
}

/// Once nothing is hidden there is nothing more to ask for, whatever the lesson's author hoped.
bool none_hidden(const Record& record) {
    return record.focus && std::ranges::none_of(record.key, [](const KeyFault& entry) {
               return entry.finding.severity == Severity::fault && entry.discovery == Discovery::hidden;
           });
}

} // namespace

Weights with_lesson_faults(Weights weights, const Attempt& attempt) {
    plant_recipes(weights, attempt.body(), attempt.lesson(), recipes_of(attempt));
    const std::vector<Action> painted =
        painted_faults(attempt.lesson().variant(attempt.seed()), attempt.body());
    if (painted.empty()) {
        return weights;
    }
    return painted_bench(attempt.bench().shared_body(), std::move(weights), painted).weights();
}

std::vector<KeyFault> answer_key(const Judge& judge, const std::optional<Finding>& planted,
                                 const Weights* sound) {
    const Body& body = judge.body();
    const Weights& weights = judge.bench.weights();
    const std::vector<Turn>& turns = judge.attempt.movements();
    std::vector<Finding> findings = diagnose(body, weights);
    std::stable_partition(findings.begin(), findings.end(), [&](const Finding& finding) {
        return planted && finding.points == planted->points;
    });
    // Where nothing was spoilt, the model's own faults are the lesson.
    std::optional<SpoiltSkin> spoilt;
    if (sound != nullptr && *sound != weights) {
        spoilt.emplace(body.surface, *sound, weights);
    }
    // A planted fault may lie over one of the model's own, which mending it brings back.
    std::vector<Finding> covered = spoilt ? diagnose(body, *sound) : std::vector<Finding>();
    std::erase_if(covered, [&](const Finding& finding) { return !is_new(finding, findings); });
    std::vector<KeyFault> key;
    for (Finding& finding : covered) {
        finding.severity = Severity::note;
        key.push_back({std::move(finding)});
    }
    int faults = 0;
    for (Finding& finding : findings) {
        const bool fair =
            finding.severity == Severity::fault && faults < most_faults &&
            (!spoilt || spoilt->holds(finding)) &&
            (turns.empty() ? can_be_seen(body, weights, finding) : shown_by_lesson(finding, judge));
        finding.severity = fair ? Severity::fault : Severity::note;
        faults += fair ? 1 : 0;
        key.push_back({std::move(finding)});
    }
    for (Finding& finding : known_faults(judge.attempt, recipes_of(judge.attempt))) {
        if (!shown_by_lesson(finding, judge)) {
            // A tear that none of the movements opens is shown by bending the joint under it.
            const Turn bend{finding.joint, Axis::bend,
                            body.skeleton[finding.joint].motion(Axis::bend).max_degrees};
            finding.worst = plainness(finding, body, weights, {pose_of(bend)}) >= 1 ? bend : turns.front();
        }
        key.push_back({std::move(finding)});
    }
    const auto order = [&](const KeyFault& entry) {
        return std::pair(entry.finding.severity,
                         !turns.empty() && std::ranges::count(turns, entry.finding.worst) == 0);
    };
    std::stable_sort(key.begin(), key.end(),
                     [&](const KeyFault& a, const KeyFault& b) { return order(a) < order(b); });
    return key;
}

bool same_fault(const Body& body, const Finding& one, const Finding& other) {
    return one.kind == other.kind && (one.kind == FaultKind::torn_seam || one.joint == other.joint ||
                                      body.symmetry.joint_twin[one.joint] == other.joint);
}

int faults_found(const Attempt& attempt) {
    return different(attempt, true);
}

bool enough_spotted(const Attempt& attempt) {
    const int unaided = different(attempt, false);
    return unaided >= attempt.lesson().spots ||
           (none_hidden(attempt.record()) && unaided == faults_found(attempt));
}

bool enough_found(const Attempt& attempt) {
    return faults_found(attempt) >= attempt.lesson().spots || none_hidden(attempt.record());
}

} // namespace weightroom
