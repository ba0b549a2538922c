// Binds as a rigger does by hand: block in each slice of each limb, soften the borders, copy the result from
// the body to what it wears, and leave hard things hard.

#include "engine/bind/blocking.h"
#include "engine/bind/clothes.h"
#include "engine/bind/columns.h"
#include "engine/bind/methods.h"
#include "engine/bind/paths.h"
#include "engine/bind/pieces.h"

namespace weightroom {
namespace {

/// Taken off every weight. A painted weight ends, where heat would run on faintly over the next limb.
constexpr float trimmed_tail = 0.015F;

/// A joint's weight fades to nothing this many thicknesses of its limb from its own skin. Left alone, an
/// arm's would soften as widely as the much thicker chest does, and drag the ribs.
constexpr float fade_thicknesses = 2;

struct Blocked {
    const Surface& surface;
    const Anchors& anchors;
    std::span<const Link> stitches;
};

/// Where the way from a joint's own skin starts: at 0 where it has at least half the most that it has
/// anywhere.
std::vector<Reached> own_skin(const Column& claimed, const Anchors& anchors, float reach) {
    std::vector<Reached> starts;
    const float most = std::ranges::max(claimed, {}, &PointWeight::weight).weight;
    for (const auto& [point, weight] : claimed) {
        if (anchors.strength[point] > 0) {
            starts.emplace_back(reach * std::max(0.0F, 1 - 2 * weight / most), point);
        }
    }
    return starts;
}

Weights fade_tails(const Weights& weights, const Blocked& blocked, std::span<const float> thicknesses,
                   const TaskPart& stage) {
    const Surface& surface = blocked.surface;
    std::vector<std::vector<PointId>> stitched(surface.size());
    for (const Link& stitch : blocked.stitches) {
        stitched[stitch.a].push_back(stitch.b);
        stitched[stitch.b].push_back(stitch.a);
    }
    const auto along_skin = [&](PointId point, const auto& step) {
        for (const PointId next : surface.neighbours[point]) {
            // Skin that no bone claims has nothing but the tails from around it.
            step(next, blocked.anchors.strength[next] > 0
                           ? distance(surface.points[point], surface.points[next])
                           : 0);
        }
        for (const PointId next : stitched[point]) {
            step(next, 0);
        }
    };
    const std::vector<Column> claimed = columns_of(blocked.anchors.targets);
    std::vector<Column> columns = columns_of(weights);
    const auto fade = [&](JointId joint) {
        Column column = std::move(columns[joint]);
        if (column.empty()) {
            return column;
        }
        const float reach = fade_thicknesses * thicknesses[joint];
        std::vector<float> lengths(surface.size(), reach);
        spread_paths(lengths, own_skin(claimed[joint], blocked.anchors, reach), along_skin);
        for (auto& [point, weight] : column) {
            weight *= smoothstep(reach, 0, lengths[point]);
        }
        std::erase_if(column, [](PointWeight entry) { return entry.weight <= 0; });
        return column;
    };
    return solve_each_joint(columns.size(), fade, weights, stage);
}

} // namespace

Weights bind_auto(const BindInput& input, Task& task) {
    const Surface& surface = input.surface;
    const Sightlines lines(surface);
    const std::vector<Slice> slices = slice_limbs(surface, input.skeleton, input.territory, lines);
    const std::vector<Link> stitches = stitch_rims(surface, lines.facing());
    std::vector<Link> links = cotangent_links(surface);
    links.insert(links.end(), stitches.begin(), stitches.end());
    const Anchors anchors = block_in(surface, slices, lines, {task, 0.4F, 0.6F});
    Weights weights = diffuse(links, anchors, trimmed_tail, {task, 0.6F, 0.8F});
    weights = fade_tails(weights, {surface, anchors, stitches},
                         joint_thicknesses(slices, input.skeleton.size()), {task, 0.8F, 0.85F});
    const std::vector<double> contact =
        dress(weights, input, {lines.facing(), slices, links}, {task, 0.85F, 1});
    stiffen_solids(weights, input, {lines.facing(), slices, stitches, contact});
    return weights;
}

} // namespace weightroom
