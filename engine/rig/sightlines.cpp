#include "engine/rig/sightlines.h"

#include <algorithm>

namespace weightroom {
namespace {

bool has_corner(const Triangle& triangle, PointId point) {
    return std::find(triangle.begin(), triangle.end(), point) != triangle.end();
}

/// Whether the line passes through the triangle, so far from its edges and its own ends that no rounding
/// could say otherwise.
bool plainly_crosses(Vec3 from, Vec3 line, std::span<const Vec3> points, const Triangle& triangle) {
    constexpr float margin = 0.01F;
    const Vec3 a = points[triangle[0]] - from;
    const Vec3 b = points[triangle[1]] - from;
    const Vec3 c = points[triangle[2]] - from;
    // Six times the volumes between the line and each edge, which are as the shares of the corners.
    const Vec3 turn = cross(line, a);
    const Vec3 volumes{dot(line, cross(b, c)), -dot(turn, c), dot(turn, b)};
    const float whole = volumes.x + volumes.y + volumes.z;
    const float along = dot(a, cross(b - a, c - a)) / whole;
    const Vec3 shares = volumes * (1 / whole);
    return std::min(shares.x, std::min(shares.y, shares.z)) > margin && along > margin / 5 &&
           along < 1 - margin;
}

} // namespace

Sightlines::Sightlines(const Surface& surface)
    : surface_(surface), facing_(find_facing(surface)), tree_(surface.points, facing_.triangles) {}

bool Sightlines::clear(PointId point, Vec3 target) const {
    Obstacles none;
    return clear(point, target, none);
}

bool Sightlines::clear(PointId point, Vec3 target, Obstacles& obstacles) const {
    constexpr float inward = -0.1F; // The cosine below which a line plainly sets off under the skin.
    const Vec3 line = target - surface_.points[point];
    // Skin that is pressed into another limb has a clear view of that limb's bone, and only the line's
    // direction gives it away.
    if (dot(normalized(line), facing_.normals[point]) > inward) {
        return false;
    }
    const Vec3 from = surface_.points[point];
    for (std::size_t at = 0; at < std::min(obstacles.met, obstacles.triangles.size()); ++at) {
        if (plainly_crosses(from, line, surface_.points, facing_.triangles[obstacles.triangles[at]])) {
            return false;
        }
    }
    struct {
        PointId point;
        std::uint32_t part;
        bool met_another = false;
        std::uint32_t last = 0;
    } way{point, surface_.part[point]};
    const TriangleTree::Filter own_skin = [this, &way](std::uint32_t index) {
        const Triangle& triangle = facing_.triangles[index];
        const bool own = surface_.part[triangle[0]] == way.part;
        way.met_another = way.met_another || !own;
        way.last = index;
        return own && !has_corner(triangle, way.point);
    };
    if (tree_.blocks(from, line, own_skin)) {
        obstacles.triangles[obstacles.met++ % obstacles.triangles.size()] = way.last;
        return false;
    }
    // From a corner, a line can lean inward and still run outside, and so never come out of a closed part.
    // That does for a bone that lies just off a thin limb, and not for one inside another part.
    return !facing_.closed[way.part] || !way.met_another || tree_.first_crossing(from, line, own_skin);
}

} // namespace weightroom
