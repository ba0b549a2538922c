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
    std::optional<std::uint32_t> none;
    return clear(point, target, none);
}

/// Walks from the triangle toward the line. It counts only a crossing so far from the edges and from the
/// line's ends that no rounding could say otherwise, so the answer is always the tree's.
std::optional<std::uint32_t> Sightlines::crossing_near(std::uint32_t triangle, PointId point,
                                                       Vec3 line) const {
    constexpr int most_steps = 16;
    constexpr float margin = 0.002F;
    const Vec3 from = surface_.points[point];
    for (int step = 0; step < most_steps && triangle < Facing::crowded_edge; ++step) {
        const Triangle& corners = facing_.triangles[triangle];
        const Vec3 a = surface_.points[corners[0]] - from;
        const Vec3 ab = surface_.points[corners[1]] - surface_.points[corners[0]];
        const Vec3 ac = surface_.points[corners[2]] - surface_.points[corners[0]];
        const Vec3 normal = cross(ab, ac);
        const Vec3 turn = cross(line, a);
        const float scale = 1 / dot(line, normal);
        const float of_b = -dot(turn, ac) * scale;
        const float of_c = dot(turn, ab) * scale;
        const float of_a = 1 - of_b - of_c;
        if (std::min({of_a, of_b, of_c}) > margin) {
            const float along = dot(a, normal) * scale;
            const bool blocks =
                along > margin && along < 1 - margin && surface_.part[corners[0]] == surface_.part[point];
            return blocks ? std::optional(triangle) : std::nullopt;
        }
        triangle = facing_.across[triangle][of_c < std::min(of_a, of_b) ? 0 : of_a < of_b ? 1 : 2];
    }
    return std::nullopt;
}

bool Sightlines::clear(PointId point, Vec3 target, std::optional<std::uint32_t>& obstacle) const {
    constexpr float inward = -0.1F; // The cosine below which a line plainly sets off under the skin.
    const Vec3 line = target - surface_.points[point];
    // Skin that is pressed into another limb has a clear view of that limb's bone, and only the line's
    // direction gives it away.
    if (dot(normalized(line), facing_.normals[point]) > inward) {
        return false;
    }
    const Vec3 from = surface_.points[point];
    obstacle = obstacle ? crossing_near(*obstacle, point, line) : std::nullopt;
    if (obstacle) {
        return false;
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
        obstacle = way.last;
        return false;
    }
    // From a corner, a line can lean inward and still run outside, and so never come out of a closed part.
    // That does for a bone that lies just off a thin limb, and not for one inside another part.
    return !facing_.closed[way.part] || !way.met_another || tree_.first_crossing(from, line, own_skin);
}

} // namespace weightroom
