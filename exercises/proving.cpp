#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/strain.h"
#include "engine/text.h"
#include "exercises/judge.h"
#include "exercises/mending.h"
#include "exercises/movements.h"
#include "exercises/sights.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

/// A joint turned by less than this looks the same as at rest.
constexpr float least_pose_degrees = 5;

/// An answer has at least this many characters: one word in any script, but not a stray key.
constexpr std::ptrdiff_t shortest_answer = 3;

bool looks_posed(const Pose& pose) {
    return !pose.shifts.empty() || std::ranges::any_of(pose.turned(), [](const auto& entry) {
        return std::ranges::any_of(entry.second,
                                   [](float degrees) { return std::abs(degrees) >= least_pose_degrees; });
    });
}

std::size_t faulty_vertices(const Attempt& attempt, const Weights& weights, std::span<const Finding> open,
                            const Viewing& viewing) {
    const Body& body = attempt.body();
    Region faulty(body.surface.size());
    for (const Finding& finding : open) {
        // A misplaced blend that has been mirrored has no twin to differ from, and shows as much as ever.
        const bool shows =
            plainness(finding, body,
                      finding.kind == FaultKind::asymmetric ? attempt.bench().starting_weights() : weights,
                      viewing) >= 1;
        for (const PointId point : finding.points) {
            faulty[point] = faulty[point] || shows;
        }
    }
    return vertices_of(body.surface, points_of(faulty)).size();
}

Measure measure(const Attempt& attempt, const Weights& weights, const Viewing& viewing) {
    const Body& body = attempt.body();
    const std::vector<Finding> open = open_faults(attempt, weights);
    Measure result{faulty_vertices(attempt, weights, open, viewing)};
    for (const Turn& turn : attempt.movements()) {
        const std::size_t faulty =
            faulty_vertices(attempt, weights, open, {pose_of(turn), View::shaded, viewing.skinning});
        if (faulty > result.faulty_at_worst) {
            result.faulty_at_worst = faulty;
            result.worst = turn;
        }
    }
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, viewing.pose);
    for (const Finding* fault : faults_to_mend(attempt)) {
        for (const PointId point : fault->points) {
            result.peak_strain =
                std::max(result.peak_strain, strain_at(body.surface, weights, matrices, point));
        }
    }
    return result;
}

/// For a lesson of several movements: which was worst, and how it does now.
std::string worst_in_words(const Attempt& attempt, const Measure& before, const Measure& after) {
    if (attempt.movements().size() < 2 || !before.worst) {
        return "";
    }
    return fmt::format(" The worst movement was “{}”, with {}. {}", movement_title(attempt, *before.worst),
                       before.faulty_at_worst,
                       after.worst ? fmt::format("Now it is “{}”, with {}.",
                                                 movement_title(attempt, *after.worst), after.faulty_at_worst)
                                   : "Now none shows any.");
}

void take_before(Judge& judge, const Viewing& viewing, const Camera& camera, bool redrawn, Outcome& outcome) {
    judge.record.before =
        Shot{ShotRole::before, viewing.pose,
             camera,           measure(judge.attempt, judge.bench.starting_weights(), viewing),
             redrawn,          viewing.view,
             viewing.skinning};
    judge.record.after.reset();
    outcome.shots.push_back(*judge.record.before);
}

Outcome take_after(Judge& judge) {
    Outcome outcome;
    redraw_blank_before(judge, outcome);
    const bool redrawn = !outcome.shots.empty();
    const Shot& before = *judge.record.before;
    judge.bench.set_pose(before.pose);
    const Shot after{ShotRole::after, before.pose,
                     before.camera,   measure(judge.attempt, judge.bench.weights(), viewing_of(before)),
                     false,           before.view,
                     before.skinning};
    judge.record.after = after;
    outcome.shots.push_back(after);
    outcome.tone = judge.attempt.met(Criterion::fixed) ? Tone::success : Tone::plain;
    outcome.reply =
        fmt::format("{}In the same pose, faulty vertices went from {} to {}.{}{}",
                    redrawn ? "Your before picture showed no fault, so it was drawn again. " : "",
                    before.measure.faulty_vertices, after.measure.faulty_vertices,
                    worst_in_words(judge.attempt, before.measure, after.measure),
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
    if (std::ranges::any_of(faults, [&](const Finding* fault) {
            return pictured(judge.body(), start, *fault, viewing_of(*record.before), record.before->camera);
        })) {
        // What is to be mended can have changed since, on a learner's own model.
        judge.record.before->measure = measure(judge.attempt, start, viewing_of(*record.before));
        return;
    }
    const Finding& found = record.focus ? record.key[*record.focus].finding : *faults.front();
    // A fault of counting can be found at rest, where no picture is taken.
    Viewing viewing{record.focus && looks_posed(record.focus_pose) ? record.focus_pose : pose_of(found.worst),
                    View::shaded, skinning_of(judge.attempt)};
    if (plainness(found, judge.body(), start, viewing) < 1) {
        viewing.view = own_view(found.kind).value_or(View::shaded);
    }
    const bool same_camera = pictured(judge.body(), start, found, viewing, record.before->camera) &&
                             viewing.pose == record.before->pose;
    take_before(judge, viewing,
                same_camera ? record.before->camera
                            : sight_of(judge.body(), start, found.points, viewing.pose).camera,
                true, outcome);
}

Outcome rule(Judge& judge, const action::Screenshot& screenshot) {
    // A before picture is of the rig as it was given, which had none of the learner's own handles.
    const Pose pose = among_first(judge.bench.pose(), judge.bench.at_start().body().skeleton.size());
    if (!looks_posed(pose)) {
        return refusal("At rest every rig looks perfect, so a picture of it proves nothing. Pose it first.");
    }
    const bool edited = judge.bench.edits_done() > 0;
    if (screenshot.role.value_or(judge.record.before && edited ? ShotRole::after : ShotRole::before) ==
        ShotRole::before) {
        Outcome outcome{Tone::plain,
                        edited ? "Saved a before picture, drawn with the weights that you started from."
                               : "Saved as your before picture."};
        const View view = judged_view(screenshot.view.value_or(View::shaded));
        take_before(judge,
                    {driven_pose(judge.attempt, pose), judge.attempt.locked(view) ? View::shaded : view,
                     skinning_of(judge.attempt)},
                    screenshot.camera.value_or(judge.attempt.opening_camera()), false, outcome);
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
