#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/ids.h"
#include "engine/index_lists.h"
#include "engine/math.h"

namespace weightroom {

/// Three corners, anticlockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// The corners that follow one of a triangle's, in order.
inline std::array<std::uint32_t, 2> others_of(const Triangle& triangle, std::uint32_t corner) {
    const auto [a, b, c] = triangle;
    return {a == corner ? b : b == corner ? c : a, a == corner ? c : b == corner ? a : b};
}

/// The skin in its bind pose.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; ///< One for each position, unit length.
    std::vector<Triangle> triangles;
};

/// A sum of triangles' normals at unit length. Up, if they cancel.
inline Vec3 unit_normal(Vec3 sum) {
    return length(sum) > 0 ? normalized(sum) : Vec3{0, 1, 0};
}

/// Unit normals, each the area-weighted mean of the triangles that meet there.
std::vector<Vec3> vertex_normals(std::span<const Vec3> positions, std::span<const Triangle> triangles);

/// For each of so many corners, the triangles that have it, in order.
IndexLists fans_of(std::span<const Triangle> triangles, std::size_t corners);

/// Where a ray meets a mesh.
struct Hit {
    Triangle corners{};
    std::array<float, 3> shares{}; ///< Barycentric.
    float distance = 0;

    /// The same place on any other pose of the mesh.
    Vec3 on(std::span<const Vec3> positions) const;
    VertexId nearest_vertex() const;
};

/// The first triangle along the ray, whichever way it faces. Tests them all, so it suits a click on a moving
/// mesh.
std::optional<Hit> first_hit(std::span<const Vec3> positions, std::span<const Triangle> triangles,
                             const Ray& ray);

/// The index of the position nearest to `target`. `positions` is not empty.
std::uint32_t nearest_position(std::span<const Vec3> positions, Vec3 target);

} // namespace weightroom
