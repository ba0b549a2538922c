#include "exercises/editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/edit/fill.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/region.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// `where`, less whatever is not selected.
Selection masked(const Workbench& bench, const Selection& where) {
    if (bench.selected().empty()) {
        return where;
    }
    const Surface& surface = bench.body().surface;
    std::vector<float> strengths(surface.size());
    for (const VertexId vertex : bench.selected()) {
        strengths[surface.point_of[vertex]] = where.strength(surface.point_of[vertex]);
    }
    return Selection(std::move(strengths));
}

Weights confined_to(const Workbench& bench, Weights wanted, const Selection& where, const JointLocks& locks) {
    const Weights& present = bench.weights();
    for (VertexId vertex = 0; vertex < wanted.size(); ++vertex) {
        if (where.strength(bench.body().surface.point_of[vertex]) == 0) {
            wanted[vertex] = present[vertex];
        } else if (!locks.empty() && wanted[vertex] != present[vertex]) {
            wanted[vertex] = within_locks(present[vertex], wanted[vertex], locks);
        }
    }
    return wanted;
}

/// The selection and its mirror image, so that it does not matter which side was selected.
Selection on_both_sides(const Workbench& bench) {
    const Body& body = bench.body();
    std::vector<float> strengths(bench.selected().empty() ? 0 : body.surface.size());
    for (const VertexId vertex : bench.selected()) {
        const PointId point = body.surface.point_of[vertex];
        strengths[point] = strengths[body.symmetry.point_twin[point].value_or(point)] = 1;
    }
    return Selection(std::move(strengths));
}

Outcome with_remark(Outcome outcome, std::string_view remark) {
    outcome.reply += remark;
    return outcome;
}

struct Brushed {
    Weights weights;
    std::vector<PointId> stuck; ///< See `paint_weights`.
};

Brushed brushed(const Workbench& bench, const Paint& paint, const Selection& where) {
    Weights weights = bench.weights();
    std::vector<PointId> stuck = paint_weights(weights, bench.body().surface, paint, masked(bench, where));
    return {confined(bench, std::move(weights)), std::move(stuck)};
}

Outcome use_brush(Workbench& bench, const Paint& paint, const Selection& where, std::string_view verb) {
    const Body& body = bench.body();
    const std::string& joint = body.skeleton[paint.joint].name;
    const bool smoothing = paint.mode == PaintMode::smooth;
    if (!smoothing && bench.locks().contains(paint.joint)) {
        return refusal(fmt::format("{} is locked. Unlock it to change its weights.", joint));
    }
    const std::string label = smoothing ? fmt::format("{} (smooth)", verb)
                                        : fmt::format("{} {} ({})", verb, joint, name_of(paint.mode));
    const std::string idle =
        paint.mode == PaintMode::subtract && bench.locks().empty() && bench.selected().empty()
            ? fmt::format("That changed nothing: there was no weight of {} to take.", joint)
            : "That changed nothing.";
    Brushed result = brushed(bench, paint, where);
    Outcome outcome = commit_edit(bench, std::move(result.weights), label, idle);
    if (!result.stuck.empty()) {
        const JointId home = commonest_home(body, result.stuck);
        outcome.reply += fmt::format(
            " On {} there is no other joint to take the weight.{}", vertices_counted(result.stuck.size()),
            home == paint.joint
                ? ""
                : fmt::format(" Undo, or paint {} there with Add.", body.skeleton[home].name));
    }
    return outcome;
}

/// What may have held an edit back, for when it changes nothing.
std::string_view restraints_on(const Workbench& bench) {
    if (bench.selected().empty()) {
        return bench.locks().empty() ? "" : " Locked joints were left as they are.";
    }
    return bench.locks().empty()
               ? " Only the selection was looked at."
               : " Only the selection was looked at, and locked joints were left as they are.";
}

} // namespace

Weights confined(const Workbench& bench, Weights wanted) {
    return confined_to(bench, std::move(wanted), bench.selection(), bench.locks());
}

Outcome commit_edit(Workbench& bench, Weights weights, const std::string& label, std::string_view idle) {
    const Edit* edit = bench.edit(std::move(weights), label);
    if (edit == nullptr) {
        return {.reply = std::string(idle).append(restraints_on(bench))};
    }
    return {.reply = fmt::format("{} changed {}.", label, vertices_counted(edit->vertices.size())),
            .checkpoint = edit->id,
            .step = label};
}

Weights preview(const Workbench& bench, const action::Stroke& stroke) {
    return brushed(bench, stroke.paint, stroke_coverage(bench.body().surface, stroke.dabs, stroke.radius))
        .weights;
}

Weights bound_weights(const Workbench& bench, const action::Bind& bind, const SolverLookup& solvers,
                      Task& task) {
    BindSettings settings{.method = bind.method.value()};
    settings.voxel.resolution = bind.resolution.value_or(settings.voxel.resolution);
    settings.voxel.falloff = bind.falloff.value_or(settings.voxel.falloff);
    if (settings.method == BindMethod::external) {
        settings.solver = solvers(bind.solver.value_or(""));
    }
    BindScope scope{bench.selection(), bench.locks()};
    scope.limit = bind.limit.value_or(scope.limit);
    return bind_within(bench.body(), bench.weights(), settings, scope, task);
}

Outcome perform(Workbench& bench, const action::Limit& limit) {
    Weights weights = bench.weights();
    limit_influences(weights, limit.count, bench.body().surface, bench.body().symmetry, bench.locks());
    // The locks are kept already, and confining to them again would normalise.
    return commit_edit(bench, confined_to(bench, std::move(weights), bench.selection(), {}),
                       fmt::format("Limit to {}", limit.count), "No vertex was over that limit.");
}

Outcome perform(Workbench& bench, const action::Normalize& /*normalize*/) {
    Weights weights = bench.weights();
    normalize_weights(weights);
    const bool bare = std::ranges::any_of(weights, &Influences::empty);
    return with_remark(commit_edit(bench, confined(bench, std::move(weights)), "Normalise",
                                   "Every weighted vertex already sums to 1."),
                       bare ? " It can do nothing for a vertex with no weight." : "");
}

Outcome perform(Workbench& bench, const action::Mirror& mirror) {
    Weights weights = bench.weights();
    const std::size_t unpaired =
        mirror_weights(weights, bench.body().surface, bench.body().symmetry, mirror.from);
    return with_remark(
        commit_edit(bench, confined_to(bench, std::move(weights), on_both_sides(bench), bench.locks()),
                    std::string(title_of(mirror.from)), "There was nothing to copy across."),
        unpaired == 0 ? "" : fmt::format(" {} had no twin to copy from.", vertices_counted(unpaired)));
}

Outcome perform(Workbench& bench, const action::Smooth& smooth) {
    const Body& body = bench.body();
    const std::string label = smooth.around ? "Smooth around " + body.skeleton[*smooth.around].name
                              : bench.selected().empty() ? "Smooth everywhere"
                                                         : "Smooth the selection";
    Weights weights = bench.weights();
    smooth_weights(weights, body.surface, smooth.iterations,
                   masked(bench, smooth.around ? around_joint(body, *smooth.around) : Selection()));
    return commit_edit(bench, confined(bench, std::move(weights)), label,
                       "The weights there are already even.");
}

Outcome perform(Workbench& bench, const action::Fill& /*fill*/) {
    Weights weights = bench.weights();
    fill_unweighted(weights, bench.body().surface, bench.body().skeleton);
    return commit_edit(bench, confined(bench, std::move(weights)), "Fill",
                       "Every vertex already has weight.");
}

Outcome perform(Workbench& bench, const action::Stroke& stroke) {
    return use_brush(bench, stroke.paint, stroke_coverage(bench.body().surface, stroke.dabs, stroke.radius),
                     "Paint");
}

Outcome perform(Workbench& bench, const action::Flood& flood) {
    return use_brush(bench, flood.paint, {}, "Flood");
}

Outcome perform(Workbench& bench, const action::Undo& /*undo*/) {
    const Edit* last = bench.next_undo();
    if (last == nullptr) {
        return refusal("There is nothing to undo.");
    }
    bench.undo();
    return {.reply = fmt::format("Undid {}.", last->label), .step = "Undo of " + last->label};
}

Outcome perform(Workbench& bench, const action::Redo& /*redo*/) {
    const Edit* next = bench.next_redo();
    if (next == nullptr) {
        return refusal("There is nothing to redo.");
    }
    bench.redo();
    return {.reply = fmt::format("Redid {}.", next->label), .step = next->label};
}

} // namespace weightroom
