#include "engine/edit/selection.h"

#include "engine/body.h"
#include "engine/rig/reach.h"

namespace weightroom {

Selection masked(const Surface& surface, const Selection& where, const Selection& mask) {
    std::vector<float> strengths(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        strengths[point] = where.strength(point) * mask.strength(point);
    }
    return Selection(std::move(strengths));
}

Selection around_joint(const Body& body, JointId joint) {
    constexpr float reach_radii = 3.5F; // Fully selected out to half of this, which takes in a healthy blend.
    const Vec3 head = body.skeleton[joint].head;
    const float radius = reach_radii * body.territory.radii[joint];
    std::vector<float> strengths(body.surface.size());
    const std::vector<float> from_limb =
        distances_from_territory(body.surface, body.skeleton, body.territory, joint, reach_radii);
    for (PointId point = 0; point < body.surface.size(); ++point) {
        // The next finger is near as the crow flies, and far along the skin.
        strengths[point] = smoothstep(radius, radius / 2, distance(body.surface.points[point], head)) *
                           smoothstep(reach_radii, reach_radii / 2, from_limb[point]);
    }
    return Selection(std::move(strengths));
}

} // namespace weightroom
