#include "exercises/spoiling.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/edit/tidy.h"
#include "engine/error.h"
#include "engine/io/text_file.h"
#include "exercises/editing.h"
#include "exercises/known_faults.h"
#include "exercises/planting.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// In all of a point's weights together. Tidying a bind moves less than this.
constexpr float spoilt_difference = 0.1F;

/// A finding takes in the honest skin around its cause, so it need not all have been touched.
constexpr float spoilt_share = 0.33F;

/// A new blend would wipe out a patch on its limb, and a tidying would wipe out what counting finds.
enum class Layer : std::uint8_t { blend, patch, count };

Layer layer_of(const FaultRecipe& recipe) {
    if (reshapes_a_blend(recipe.kind)) {
        return Layer::blend;
    }
    return is_hunted(recipe.kind) ? Layer::patch : Layer::count;
}

} // namespace

std::optional<BindMethod> starting_method(const Lesson& lesson, const Weights& given) {
    const bool keeps =
        (lesson.keeps_weights || lesson.needs_model()) && !std::ranges::all_of(given, &Influences::empty);
    return keeps ? std::nullopt : std::optional(lesson.bind);
}

Weights unlimited_bind(const std::shared_ptr<const Body>& body, BindMethod method, Task& task) {
    return bound_weights(Workbench(body), {.method = method, .limit = body->skeleton.size()}, nullptr, task);
}

void plant_recipes(Weights& weights, const Body& body, const Lesson& lesson,
                   std::span<const FaultRecipe> recipes) {
    const bool tidies =
        lesson.random_faults > 0 || std::ranges::any_of(recipes, [](const FaultRecipe& recipe) {
            return layer_of(recipe) == Layer::count || own_view(recipe.kind).has_value();
        });
    for (const Layer layer : {Layer::blend, Layer::patch, Layer::count}) {
        if (layer == Layer::count && tidies) {
            clean_weights(weights, action::Clean{}.threshold);
            limit_influences(weights, lesson.limit, body.surface, body.symmetry);
            normalize_weights(weights);
        }
        for (const FaultRecipe& recipe : recipes) {
            if (layer_of(recipe) == layer) {
                plant_fault(weights, body, recipe);
            }
        }
    }
}

std::vector<Action> painted_faults(const Variant& variant, const Body& body) {
    if (variant.spoiling.empty()) {
        return {};
    }
    const std::string source = variant.spoiling.string();
    std::vector<Action> painted = parse_actions(read_text_file(source), source, body.mesh, body.skeleton);
    for (const Action& action : painted) {
        if (!std::visit([]<typename Kind>(const Kind&) { return BenchAction<Kind>; }, action)) {
            throw InputError(
                fmt::format(R"({}: "{}" is not an edit of weights, so it makes no fault. Take it out.)",
                            source, name_of(action)));
        }
    }
    return painted;
}

Outcome perform_any(Workbench& bench, const Action& action) {
    return std::visit(
        [&]<typename Kind>(const Kind& kind) {
            if constexpr (BenchAction<Kind>) {
                return perform(bench, kind);
            } else {
                return refusal("That has no meaning while a lesson is being written.");
            }
        },
        action);
}

Workbench painted_bench(const std::shared_ptr<const Body>& body, Weights weights,
                        std::span<const Action> painted) {
    Workbench bench(body);
    bench.start_from(std::move(weights));
    for (const Action& action : painted) {
        perform_any(bench, action);
    }
    return bench;
}

SpoiltSkin::SpoiltSkin(const Surface& surface, const Weights& sound, const Weights& spoilt)
    : region_(surface.size()) {
    for (PointId point = 0; point < surface.size(); ++point) {
        region_[point] = difference(point_weights(surface, sound, point),
                                    point_weights(surface, spoilt, point)) > spoilt_difference;
    }
    region_ = grown(surface, region_, 0);
}

bool SpoiltSkin::holds(const Finding& finding) const {
    const auto inside = std::ranges::count_if(finding.points, [&](PointId point) { return region_[point]; });
    return static_cast<float>(inside) >= spoilt_share * static_cast<float>(finding.points.size());
}

} // namespace weightroom
