#include "engine/autorig/figure.h"

#include <algorithm>

#include "engine/autorig/cells.h"
#include "engine/autorig/markers.h"

namespace weightroom::autorig {
namespace {

/// A share of the longest side: the gap at a robot's or a puppet's joint.
constexpr float joint_gap_share = 0.04F;

Solid solid_in(const Surface& surface, const Bounds& box, float middle_x) {
    // Fine enough to part an arm from the ribs; but a stout figure, which needs it less, gets fewer.
    constexpr float finest_layers = 200;
    constexpr float rough_layers = 48;
    constexpr float most_cubes = 120'000;
    const Vec3 span = box.high - box.low;
    const float longest = std::max({span.x, span.y, span.z});
    const Cells rough = cells_inside(surface, box, middle_x, longest / rough_layers);
    const auto filled = static_cast<float>(std::ranges::count(rough.full, 1));
    const float step = std::max(longest / finest_layers, rough.step * std::cbrt(filled / most_cubes));
    return {surface, box, middle_x, step, joint_gap_share * longest, Hollows::filled};
}

/// The box around the points that are in or near the solid's own. All of them, if it is empty.
Bounds skin_around(const Surface& surface, const Solid& solid) {
    constexpr float margin_steps = 4;
    const Bounds inside = lump_of(solid.places()).bounds;
    std::vector<Vec3> near = surface.points;
    std::erase_if(near, [&](Vec3 point) { return inside.distance_to(point) > margin_steps * solid.step(); });
    return bounds_of(solid.size() == 0 || near.empty() ? surface.points : near);
}

} // namespace

Figure figure_of(const Surface& surface) {
    /// A stray part or a floor has cost the figure this much of its grid, so it gets a grid of its own.
    constexpr float crowded_share = 0.8F;
    const float middle_x = body_middle_x(surface);
    const Bounds whole = bounds_of(surface.points);
    Solid solid = solid_in(surface, whole, middle_x);
    Bounds bounds = skin_around(surface, solid);
    if (bounds.diagonal() > 0 && bounds.diagonal() < crowded_share * whole.diagonal()) {
        solid = solid_in(surface, bounds, middle_x);
        bounds = skin_around(surface, solid);
    }
    return {std::move(solid), middle_x, bounds.low.y, bounds.high.y - bounds.low.y, bounds};
}

} // namespace weightroom::autorig
