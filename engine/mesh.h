#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/ids.h"
#include "engine/math.h"

namespace weightroom {

/// Three corners, anticlockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// The skin in its bind pose.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; ///< One for each position, unit length.
    std::vector<Triangle> triangles;
};

/// Unit normals, each the area-weighted mean of the triangles that meet there.
std::vector<Vec3> vertex_normals(std::span<const Vec3> positions, std::span<const Triangle> triangles);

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
