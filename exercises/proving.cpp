#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/strain.h"
#include "engine/text.h"
#include "exercises/judge.h"
#include "exercises/mending.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// A joint turned by less than this looks the same as at rest.
constexpr float least_pose_degrees = 5;

/// An answer has at least this many characters: one word in any script, but not a stray key.
constexpr std::ptrdiff_t shortest_answer = 3;

bool looks_posed(const Pose& pose) {
    return std::any_of(pose.turned().begin(), pose.turned().end(), [](const auto& entry) {
        return std::any_of(entry.second.begin(), entry.second.end(),
                           [](float degrees) { return std::abs(degrees) >= least_pose_degrees; });
    });
}

Measure measure(const Attempt& attempt, const Weights& weights, const Pose& pose) {
    const Body& body = attempt.body();
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, pose);
    Region faulty(body.surface.size());
    for (const Finding& finding : open_faults(attempt, weights)) {
        const bool shows = showing(finding, body, weights, matrices) >= 1;
        for (const PointId point : finding.points) {
            faulty[point] = faulty[point] || shows;
        }
    }
    Measure result{vertices_of(body.surface, points_of(faulty)).size()};
    for (const Finding* fault : faults_to_mend(attempt)) {
        for (const PointId point : fault->points) {
            result.peak_strain =
                std::max(result.peak_strain, strain_at(body.surface, weights, matrices, point));
        }
    }
    return result;
}

void take_before(Judge& judge, const Pose& pose, const Camera& camera, bool redrawn, Outcome& outcome) {
    judge.record.before = Shot{ShotRole::before, pose, camera,
                               measure(judge.attempt, judge.bench.starting_weights(), pose), redrawn};
    judge.record.after.reset();
    outcome.shots.push_back(*judge.record.before);
}

Outcome take_after(Judge& judge) {
    Outcome outcome;
    redraw_blank_before(judge, outcome);
    const bool redrawn = !outcome.shots.empty();
    const Shot& before = *judge.record.before;
    judge.bench.set_pose(before.pose);
    const Shot after{ShotRole::after, before.pose, before.camera,
                     measure(judge.attempt, judge.bench.weights(), before.pose)};
    judge.record.after = after;
    outcome.shots.push_back(after);
    outcome.tone = judge.attempt.met(Criterion::fixed) ? Tone::success : Tone::plain;
    outcome.reply =
        fmt::format("{}In the same pose, faulty vertices went from {} to {}.{}",
                    redrawn ? "Your before picture showed no fault, so it was drawn again. " : "",
                    before.measure.faulty_vertices, after.measure.faulty_vertices,
                    judge.attempt.done(Step::fix) ? "" : " A gate is still open, so this is not proof yet.");
    return outcome;
}

} // namespace

void redraw_blank_before(Judge& judge, Outcome& outcome) {
    const Record& record = judge.record;
    const Weights& start = judge.bench.starting_weights();
    const std::vector<const Finding*> faults = faults_to_mend(judge.attempt);
    if (!record.before || faults.empty()) {
        return;
    }
    if (std::any_of(faults.begin(), faults.end(), [&](const Finding* fault) {
            return pictured(judge.body(), start, *fault, record.before->pose, record.before->camera);
        })) {
        // What is to be mended can have changed since, on a learner's own model.
        judge.record.before->measure = measure(judge.attempt, start, record.before->pose);
        return;
    }
    const Finding& found = record.focus ? record.key[*record.focus].finding : *faults.front();
    const Pose pose = record.focus ? record.focus_pose : pose_of(found.worst);
    take_before(judge, pose, sight_of(judge.body(), start, found.points, pose).camera, true, outcome);
}

Outcome rule(Judge& judge, const action::Screenshot& screenshot) {
    if (!looks_posed(judge.bench.pose())) {
        return refusal("At rest every rig looks perfect, so a picture of it proves nothing. Pose it first.");
    }
    const bool edited = judge.bench.edits_done() > 0;
    if (screenshot.role.value_or(judge.record.before && edited ? ShotRole::after : ShotRole::before) ==
        ShotRole::before) {
        Outcome outcome{Tone::plain,
                        edited ? "Saved a before picture, drawn with the weights that you started from."
                               : "Saved as your before picture."};
        take_before(judge, judge.bench.pose(), screenshot.camera.value_or(judge.attempt.opening_camera()),
                    false, outcome);
        return outcome;
    }
    if (!judge.record.before) {
        return refusal("There is no before picture to compare with. Take that first.");
    }
    return take_after(judge);
}

Outcome rule(Judge& judge, const action::Reflect& reflect) {
    const std::string_view answer = trimmed(reflect.text);
    // Each character of UTF-8 has exactly one byte that is not a continuation.
    if (std::count_if(answer.begin(), answer.end(), [](char byte) { return (byte & 0xC0) != 0x80; }) <
        shortest_answer) {
        return refusal("Write your answer first. One sentence is enough.");
    }
    judge.record.reflection = reflect.text;
    return {Tone::success, "Your answer is saved."};
}

} // namespace weightroom
