// The Actions that set one joint's weight, and have the others make up the difference.

#include <fmt/core.h>

#include "engine/diagnose/diagnose.h"
#include "engine/region.h"
#include "engine/text.h"
#include "exercises/editing.h"
#include "exercises/stroking.h"

namespace weightroom {
namespace {

std::optional<Outcome> refuse_locked(const Workbench& bench, JointId joint) {
    if (!bench.locks().contains(joint)) {
        return std::nullopt;
    }
    return refusal(
        fmt::format("{} is locked. Unlock it to change its weights.", bench.body().skeleton[joint].name));
}

/// Commits the weights, and says and marks where the joint could not be given what was asked.
Outcome commit_painted(Workbench& bench, Painted result, JointId joint, const std::string& label,
                       std::string_view idle = "That changed nothing.") {
    const Body& body = bench.body();
    Outcome outcome = commit_edit(bench, std::move(result.weights), label, idle);
    std::vector<PointId> hindered;
    const auto mark_and_count = [&](const std::vector<PointId>& points) {
        hindered.insert(hindered.end(), points.begin(), points.end());
        return vertices_counted(vertices_of(body.surface, points).size());
    };
    if (const std::vector<PointId>& points = result.hindrances.no_other_joint; !points.empty()) {
        const JointId home = commonest_home(body, points);
        outcome.reply += fmt::format(
            " On {} there is no other joint to take the weight.{}", mark_and_count(points),
            home == joint ? "" : fmt::format(" Paint {} there with Add.", body.skeleton[home].name));
    }
    if (const std::vector<PointId>& points = result.hindrances.locks; !points.empty()) {
        outcome.reply += fmt::format(" On {} the locked joints leave no way to reach that weight.",
                                     mark_and_count(points));
    }
    if (const std::vector<PointId>& points = result.hindrances.took_all; !points.empty()) {
        outcome.reply += fmt::format(" On {} no other joint had weight, so it took all of it.",
                                     vertices_counted(vertices_of(body.surface, points).size()));
    }
    outcome.marked = vertices_of(body.surface, hindered);
    return outcome;
}

Outcome commit_brush(Workbench& bench, const Paint& paint, Painted result, std::string_view verb) {
    if (!paints_one_joint(paint.mode)) {
        return commit_painted(bench, std::move(result), paint.joint,
                              fmt::format("{} ({})", verb, name_of(paint.mode)));
    }
    if (const std::optional<Outcome> refused = refuse_locked(bench, paint.joint)) {
        return *refused;
    }
    const std::string& joint = bench.body().skeleton[paint.joint].name;
    const bool none_to_take = paint.mode == PaintMode::subtract && bench.locks().empty() &&
                              bench.selected().empty() && result.hindrances.no_other_joint.empty();
    return commit_painted(
        bench, std::move(result), paint.joint, fmt::format("{} {} ({})", verb, joint, name_of(paint.mode)),
        none_to_take ? fmt::format("That changed nothing: there was no weight of {} to take.", joint)
                     : "That changed nothing.");
}

} // namespace

Outcome perform(Workbench& bench, const action::Stroke& stroke) {
    Outcome outcome = commit_brush(bench, stroke.paint, StrokeTrail().painted(bench, stroke), "Paint");
    const Body& body = bench.body();
    if (stroke.mirror && outcome.accepted() && !body.symmetry.found) {
        outcome.reply += " This model is not symmetric, so the stroke was not mirrored.";
    } else if (stroke.mirror && outcome.accepted() && paints_one_joint(stroke.paint.mode) &&
               !body.symmetry.joint_twin[stroke.paint.joint]) {
        outcome.reply += fmt::format(" {} has no twin, so the stroke was not mirrored.",
                                     body.skeleton[stroke.paint.joint].name);
    }
    return outcome;
}

Outcome perform(Workbench& bench, const action::Flood& flood) {
    Painted result{bench.weights().sharing()};
    result.hindrances =
        paint_weights(result.weights, bench.body().surface, flood.paint, bench.selection(), bench.rules());
    return commit_brush(bench, flood.paint, std::move(result), "Flood");
}

Outcome perform(Workbench& bench, const action::Gradient& gradient) {
    const WeightGradient& ramp = gradient.ramp;
    if (const std::optional<Outcome> refused = refuse_locked(bench, ramp.joint)) {
        return *refused;
    }
    if (distance(ramp.from, ramp.to) == 0) {
        return refusal("A gradient needs two different places. Drag from one to the other.");
    }
    Painted result{bench.weights().sharing()};
    result.hindrances =
        apply_gradient(result.weights, bench.body().surface, ramp, bench.selection(), bench.rules());
    return commit_painted(bench, std::move(result), ramp.joint,
                          "Gradient of " + bench.body().skeleton[ramp.joint].name);
}

Outcome perform(Workbench& bench, const action::SetWeight& set) {
    if (const std::optional<Outcome> refused = refuse_locked(bench, set.joint)) {
        return *refused;
    }
    const Surface& surface = bench.body().surface;
    const PointId point = surface.point_of[set.vertex.id];
    Painted result{bench.weights().sharing()};
    Influences row = bench.weights()[set.vertex.id];
    result.hindrances.note(
        set_joint_weights(row, std::array{Influence{set.joint, set.weight}}, bench.rules()), point);
    set_point_weights(surface, result.weights, point, row);
    return commit_painted(
        bench, std::move(result), set.joint,
        fmt::format("Set {} on vertex {}", bench.body().skeleton[set.joint].name, set.vertex.id));
}

Outcome perform(Workbench& bench, const action::MoveWeight& move) {
    for (const JointId joint : {move.from, move.to}) {
        if (const std::optional<Outcome> refused = refuse_locked(bench, joint)) {
            return *refused;
        }
    }
    const Skeleton& skeleton = bench.body().skeleton;
    Weights weights = bench.weights();
    move_weight(weights, move.from, move.to);
    return commit_edit(bench, confined_to(bench, std::move(weights), bench.selection(), {}),
                       fmt::format("Move {} to {}", skeleton[move.from].name, skeleton[move.to].name),
                       "There was no weight to move.");
}

} // namespace weightroom
