#include "engine/diagnose/blend.h"

#include <algorithm>

namespace weightroom {

Slope slope_of(const Body& body, JointId joint, const Facet& facet, const std::array<float, 3>& shares) {
    // Skin that is farther off than this, in radii, lies along the limb and not around it.
    constexpr float longest_lever = 1.5F;
    const auto at = [&](std::size_t corner) { return body.surface.points[facet.corners[corner % 3]]; };
    const float lever = std::min(facet.lever, longest_lever * body.territory.radii[joint]);
    Slope slope;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const float step = std::abs(shares[corner] - shares[(corner + 1) % 3]);
        const float edge = distance(at(corner), at(corner + 1));
        slope.jump = std::max(slope.jump, step);
        slope.steepness = std::max(slope.steepness, edge > 0 ? step * lever / edge : 0);
    }
    const Vec3 level = (at(2) - at(0)) * (shares[1] - shares[0]) - (at(1) - at(0)) * (shares[2] - shares[0]);
    slope.girth = length(level) / 2;
    slope.uphill = normalized(cross(level, cross(at(1) - at(0), at(2) - at(0))));
    return slope;
}

Blend blend_of(const Body& body, const Weights& by_point, JointId joint) {
    constexpr float rounding = 1e-4F;
    const Surface& surface = body.surface;
    Blend blend{joint, carried_by(body.skeleton, joint), std::vector<float>(surface.size())};
    for (PointId point = 0; point < surface.size(); ++point) {
        for (const Influence& influence : by_point[point]) {
            blend.shares[point] += blend.carried[influence.joint] ? influence.weight : 0;
        }
    }
    for (const Triangle& corners : surface.triangles) {
        const std::array shares{blend.shares[corners[0]], blend.shares[corners[1]], blend.shares[corners[2]]};
        const auto [least, most] = std::minmax({shares[0], shares[1], shares[2]});
        if (most < rounding || least > 1 - rounding ||
            std::any_of(corners.begin(), corners.end(),
                        [&](PointId point) { return by_point[point].empty(); })) {
            continue;
        }
        Facet facet{corners};
        for (const PointId corner : corners) {
            facet.lever += distance(surface.points[corner], body.skeleton[joint].head) / 3;
        }
        facet.slope = slope_of(body, joint, facet, shares);
        blend.facets.push_back(facet);
    }
    return blend;
}

} // namespace weightroom
