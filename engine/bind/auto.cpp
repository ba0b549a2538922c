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

/// A part with no bone inside it, such as a button or an eye, follows the one joint that it has most of. A
/// few of its points may still glimpse a bone past its edge, so it is told by how few do.
void stiffen_loose_parts(Weights& weights, const BindInput& input) {
    constexpr float glimpsing_share = 0.25F;
    const Surface& surface = input.surface;
    struct Part {
        float points = 0;
        float seeing = 0;
        Influences total;
    };
    std::vector<Part> parts(part_count(surface));
    for (PointId point = 0; point < surface.size(); ++point) {
        Part& part = parts[surface.part[point]];
        part.points += 1;
        part.seeing += input.territory.homes[point].front().in_sight ? 1.0F : 0.0F;
        add_scaled(part.total, weights[point], 1);
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        const Part& part = parts[surface.part[point]];
        if (parts.size() > 1 && part.seeing < glimpsing_share * part.points) {
            weights[point] = {{dominant_joint(part.total).value_or(0), 1}};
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
