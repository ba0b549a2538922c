#include <algorithm>

#include "engine/bind/methods.h"
#include "engine/rig/reach.h"

namespace weightroom {
namespace {

/// A joint's heat fades to nothing this far from its own skin, in radii of its limb. Left alone, an arm's
/// heat runs a long way over the much thicker chest, and drags it.
constexpr float fade_radii = 2.5F;

void fade_tails(Weights& weights, const BindInput& input, Task& task) {
    for (JointId joint = 0; joint < input.skeleton.size(); ++joint) {
        task.report(0.9F + 0.1F * static_cast<float>(joint) / static_cast<float>(input.skeleton.size()));
        const std::vector<float> radii =
            distances_from_territory(input.surface, input.skeleton, input.territory, joint, fade_radii);
        for (PointId point = 0; point < input.surface.size(); ++point) {
            if (const float weight = weight_of(weights[point], joint); weight > 0) {
                set_weight(weights[point], joint, weight * smoothstep(fade_radii, 0, radii[point]));
            }
        }
    }
}

/// A part that sees no bone has none inside it: a button, an eye. It follows the joint that it has most of.
void stiffen_loose_parts(Weights& weights, const BindInput& input) {
    const Surface& surface = input.surface;
    const std::size_t parts = *std::max_element(surface.part.begin(), surface.part.end()) + 1;
    std::vector<bool> holds_bone(parts);
    Weights totals(parts);
    for (PointId point = 0; point < surface.size(); ++point) {
        if (input.territory.homes[point].front().in_sight) {
            holds_bone[surface.part[point]] = true;
        }
        add_scaled(totals[surface.part[point]], weights[point], 1);
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto joint = dominant_joint(totals[surface.part[point]]);
        if (joint && !holds_bone[surface.part[point]]) {
            weights[point] = {{*joint, 1}};
        }
    }
}

} // namespace

Weights bind_auto(const BindInput& input, Task& task) {
    Weights weights = bind_heat(input, task);
    fade_tails(weights, input, task);
    for (PointId point = 0; point < input.surface.size(); ++point) {
        if (weights[point].empty()) {
            weights[point] = {{input.territory.home(point), 1}};
        }
        normalize(weights[point]);
    }
    stiffen_loose_parts(weights, input);
    return weights;
}

} // namespace weightroom
