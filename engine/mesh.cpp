#include "engine/mesh.h"

#include <algorithm>

namespace weightroom {

std::vector<Vec3> vertex_normals(std::span<const Vec3> positions, std::span<const Triangle> triangles) {
    std::vector<Vec3> normals(positions.size());
    for (const Triangle& t : triangles) {
        const Vec3 face = cross(positions[t[1]] - positions[t[0]], positions[t[2]] - positions[t[0]]);
        for (const auto corner : t) {
            normals[corner] += face;
        }
    }
    for (Vec3& normal : normals) {
        normal = unit_normal(normal);
    }
    return normals;
}

IndexLists fans_of(std::span<const Triangle> triangles, std::size_t corners) {
    return IndexLists::gathered(corners, [&](const auto& add) {
        for (std::uint32_t index = 0; index < triangles.size(); ++index) {
            for (const std::uint32_t corner : triangles[index]) {
                add(corner, index);
            }
        }
    });
}

Vec3 Hit::on(std::span<const Vec3> positions) const {
    return positions[corners[0]] * shares[0] + positions[corners[1]] * shares[1] +
           positions[corners[2]] * shares[2];
}

VertexId Hit::nearest_vertex() const {
    return corners[static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin())];
}

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997.
std::optional<Hit> first_hit(std::span<const Vec3> positions, std::span<const Triangle> triangles,
                             const Ray& ray) {
    constexpr float overlap = 1e-4F; // So that a ray along a shared edge cannot slip between two triangles.
    std::optional<Hit> first;
    for (const Triangle& t : triangles) {
        const Vec3 ab = positions[t[1]] - positions[t[0]];
        const Vec3 ac = positions[t[2]] - positions[t[0]];
        const Vec3 p = cross(ray.direction, ac);
        const float determinant = dot(ab, p);
        if (determinant == 0) {
            continue;
        }
        const Vec3 offset = ray.origin - positions[t[0]];
        const Vec3 q = cross(offset, ab);
        const float u = dot(offset, p) / determinant;
        const float v = dot(ray.direction, q) / determinant;
        const float along = dot(ac, q) / determinant;
        const bool inside = u >= -overlap && v >= -overlap && u + v <= 1 + overlap;
        if (inside && along > 0 && (!first || along < first->distance)) {
            first = Hit{t, {1 - u - v, u, v}, along};
        }
    }
    return first;
}

std::uint32_t nearest_position(std::span<const Vec3> positions, Vec3 target) {
    const auto nearest = std::min_element(positions.begin(), positions.end(), [&](Vec3 a, Vec3 b) {
        return dot(a - target, a - target) < dot(b - target, b - target);
    });
    return static_cast<std::uint32_t>(nearest - positions.begin());
}

} // namespace weightroom
