#include "engine/rig/sightlines.h"

#include <algorithm>

namespace weightroom {
namespace {

bool has_corner(const Triangle& triangle, PointId point) {
    return std::find(triangle.begin(), triangle.end(), point) != triangle.end();
}

} // namespace

Sightlines::Sightlines(const Surface& surface)
    : surface_(surface), facing_(find_facing(surface)), tree_(surface.points, facing_.triangles) {}

bool Sightlines::clear(PointId point, Vec3 target) const {
    constexpr float inward = -0.1F; // The cosine below which a line plainly sets off under the skin.
    const Vec3 line = target - surface_.points[point];
    // Skin that is pressed into another limb has a clear view of that limb's bone, and only the line's
    // direction gives it away.
    if (dot(normalized(line), facing_.normals[point]) > inward) {
        return false;
    }
    const std::uint32_t part = surface_.part[point];
    const auto exit = tree_.first_crossing(surface_.points[point], line, [&](std::uint32_t index) {
        const Triangle& triangle = facing_.triangles[index];
        return surface_.part[triangle[0]] == part && !has_corner(triangle, point);
    });
    if (exit) {
        return exit->along > 1;
    }
    // From a corner, a line can lean inward and still run outside, and so never come out of a closed part.
    // That does for a bone that lies just off a thin limb, and not for one inside another part.
    return !facing_.closed[part] || !tree_.blocks(surface_.points[point], line, [&](std::uint32_t index) {
        return surface_.part[facing_.triangles[index][0]] != part;
    });
}

} // namespace weightroom
