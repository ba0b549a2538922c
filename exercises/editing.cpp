#include "exercises/editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/edit/fill.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/nearest.h"
#include "engine/text.h"

namespace weightroom {
namespace {

Outcome with_remark(Outcome outcome, std::string_view remark) {
    outcome.reply += remark;
    return outcome;
}

/// Takes in rows that have only lost influences, and under auto-normalise makes their sums up again.
Weights thinned(const Workbench& bench, Weights weights) {
    for (VertexId vertex = 0; vertex < weights.size() && !bench.leaves_short_sums(); ++vertex) {
        if (weights[vertex] != bench.weights()[vertex]) {
            normalize(weights[vertex]);
            weights[vertex] = within_locks(bench.weights()[vertex], weights[vertex], bench.locks());
        }
    }
    return confined_to(bench, std::move(weights), bench.selection(), {bench.locks(), false});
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

Weights confined_to(const Workbench& bench, Weights wanted, const Selection& where, const EditRules& rules) {
    const Weights& present = bench.weights();
    for (VertexId vertex = 0; vertex < wanted.size(); ++vertex) {
        if (where.strength(bench.body().surface.point_of[vertex]) == 0) {
            wanted[vertex] = present[vertex];
        } else if (!rules.locks.empty() && wanted[vertex] != present[vertex]) {
            wanted[vertex] = within_rules(present[vertex], wanted[vertex], rules);
        }
    }
    return wanted;
}

Weights confined(const Workbench& bench, Weights wanted) {
    return confined_to(bench, std::move(wanted), bench.selection(), bench.rules());
}

Region selected_region(const Workbench& bench) {
    const Surface& surface = bench.body().surface;
    Region region(surface.size());
    for (const VertexId vertex : bench.selected()) {
        region[surface.point_of[vertex]] = true;
    }
    return region;
}

Selection on_both_sides(const Workbench& bench) {
    const Body& body = bench.body();
    if (bench.selected().empty()) {
        return {};
    }
    const Selection selected = bench.selection();
    std::optional<PlaceIndex> places; // Exact twins need no search.
    std::vector<float> strengths(body.surface.size());
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const std::optional<PointId> twin = body.symmetry.point_twin[point];
        if (!twin && !places) {
            places.emplace(body.surface.points);
        }
        const PointId image =
            twin ? *twin : places->nearest(body.symmetry.reflected(body.surface.points[point]));
        strengths[point] = std::max(selected.strength(point), selected.strength(image));
    }
    return Selection(std::move(strengths));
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
    const bool over = !bench.locks().empty() && std::ranges::any_of(weights, [&](const Influences& row) {
        return std::ssize(row) > limit.count;
    });
    limit_influences(weights, limit.count, bench.body().surface, bench.body().symmetry, bench.locks());
    return commit_edit(bench, thinned(bench, std::move(weights)), fmt::format("Limit to {}", limit.count),
                       over ? "That changed nothing." : "No vertex was over that limit.");
}

Outcome perform(Workbench& bench, const action::Normalize& /*normalize*/) {
    Weights weights = bench.weights();
    normalize_weights(weights);
    const bool bare = std::ranges::any_of(weights, &Influences::empty);
    return with_remark(
        commit_edit(bench, confined_to(bench, std::move(weights), bench.selection(), {bench.locks()}),
                    "Normalise", "Every weighted vertex already sums to 1."),
        bare ? " It can do nothing for a vertex with no weight." : "");
}

Outcome perform(Workbench& bench, const action::Mirror& mirror) {
    Weights weights = bench.weights();
    const Body& body = bench.body();
    const Selection where = on_both_sides(bench);
    MirrorReport report =
        mirror_weights(weights, body.surface, body.skeleton, body.symmetry, mirror.from, bench.rules());
    std::erase_if(report.unpaired, [&](PointId point) { return where.strength(point) == 0; });
    Outcome outcome = commit_edit(bench, confined_to(bench, std::move(weights), where, {}),
                                  std::string(title_of(mirror.from)), "There was nothing to copy across.");
    outcome.marked = vertices_of(body.surface, report.unpaired);
    return with_remark(std::move(outcome), report_text(report, body.surface, body.skeleton));
}

Outcome perform(Workbench& bench, const action::Smooth& smooth) {
    const Body& body = bench.body();
    const std::string label = smooth.around ? "Smooth around " + body.skeleton[*smooth.around].name
                              : bench.selected().empty() ? "Smooth everywhere"
                                                         : "Smooth the selection";
    Weights weights = bench.weights();
    smooth_weights(weights, body.surface, smooth.iterations,
                   masked(body.surface, smooth.around ? around_joint(body, *smooth.around) : Selection(),
                          bench.selection()),
                   bench.backend());
    return commit_edit(bench, confined(bench, std::move(weights)), label,
                       "The weights there are already even.");
}

Outcome perform(Workbench& bench, const action::Fill& /*fill*/) {
    Weights weights = bench.weights();
    fill_unweighted(weights, bench.body().surface, bench.body().skeleton);
    return commit_edit(bench, confined(bench, std::move(weights)), "Fill",
                       "Every vertex already has weight.");
}

Outcome perform(Workbench& bench, const action::WeldSeams& /*weld*/) {
    Weights weights = bench.weights();
    weld_seam_weights(weights, bench.body().surface);
    return commit_edit(bench, confined(bench, std::move(weights)), "Weld seams", "That changed nothing.");
}

Outcome perform(Workbench& bench, const action::Clean& clean) {
    Weights weights = bench.weights();
    clean_weights(weights, clean.threshold, bench.locks());
    return commit_edit(bench, thinned(bench, std::move(weights)),
                       fmt::format("Clean below {:.3g}", clean.threshold),
                       bench.locks().empty() ? "No weight was that faint." : "That changed nothing.");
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
