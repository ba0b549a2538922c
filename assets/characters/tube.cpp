#include <algorithm>

#include "assets/characters/landmarks.h"
#include "assets/characters/skins.h"

namespace weightroom::modelling {
namespace {

constexpr VertexId sides = 16;
constexpr int shaft_rings = 17;
constexpr int cap_steps = 4; ///< From the last ring of the shaft to the pole.

/// The way that a ring's vertex faces, from +Z toward +X. Each quarter is an exact turn of the first, which
/// is its own reflection, so the tube is an exact mirror image of itself.
Vec3 spoke(VertexId side) {
    constexpr VertexId quarter = sides / 4;
    const auto sine = [](VertexId step) { return std::sin(2 * pi * static_cast<float>(step) / sides); };
    Vec3 facing{sine(side % quarter), 0, sine(quarter - side % quarter)};
    for (VertexId turn = 0; turn < side / quarter; ++turn) {
        facing = {facing.z, 0, 0 - facing.x};
    }
    return facing;
}

/// Each ring's radius as x, and its height, from the bottom up.
Outline profile() {
    Outline cap;
    for (int step = 1; step < cap_steps; ++step) {
        const float angle = pi / 2 * static_cast<float>(step) / cap_steps;
        cap.push_back(Vec3{std::sin(angle), 1 - std::cos(angle), 0} * tube_radius);
    }
    Outline rings = cap;
    for (int ring = 0; ring < shaft_rings; ++ring) {
        const float from_middle = static_cast<float>(ring) / (shaft_rings - 1) - 0.5F;
        rings.push_back({tube_radius, tube_height / 2 + from_middle * (tube_height - 2 * tube_radius), 0});
    }
    std::reverse(cap.begin(), cap.end());
    for (const Vec3 ring : cap) {
        rings.push_back({ring.x, tube_height - ring.y, 0});
    }
    return rings;
}

} // namespace

Mesh tube_skin() {
    Mesh mesh;
    for (const Vec3 ring : profile()) {
        for (VertexId side = 0; side < sides; ++side) {
            mesh.positions.push_back(spoke(side) * ring.x + Vec3{0, ring.y, 0});
        }
    }
    const auto bottom = static_cast<VertexId>(mesh.positions.size());
    const VertexId last_ring = bottom - sides;
    mesh.positions.insert(mesh.positions.end(), {{0, 0, 0}, {0, tube_height, 0}});
    for (VertexId side = 0; side < sides; ++side) {
        const VertexId next = (side + 1) % sides;
        mesh.triangles.push_back({bottom, next, side});
        mesh.triangles.push_back({bottom + 1, last_ring + side, last_ring + next});
        for (VertexId ring = 0; ring < last_ring; ring += sides) {
            const std::array quad{ring + side, ring + next, ring + sides + next, ring + sides + side};
            const std::size_t first = side < sides / 2 ? 0 : 1; // The diagonals are mirrored too.
            mesh.triangles.push_back({quad[first], quad[first + 1], quad[first + 2]});
            mesh.triangles.push_back({quad[first], quad[first + 2], quad[(first + 3) % 4]});
        }
    }
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    return mesh;
}

} // namespace weightroom::modelling
