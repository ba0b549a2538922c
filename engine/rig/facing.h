#pragma once

#include "engine/surface.h"

namespace weightroom {

/// Which side of a surface is its outside, whichever way its file wound each triangle.
struct Facing {
    /// In place of the triangle across an edge, where there is none or more than one.
    static constexpr std::uint32_t open_edge = ~0U;
    static constexpr std::uint32_t crowded_edge = open_edge - 1;

    std::vector<Triangle> triangles; ///< The surface's, in order, each wound to face outward.
    std::vector<Vec3> normals;       ///< For each point, outward. Zero where it is on no triangle.
    std::vector<float> rim;          ///< For each point: half the length of the open edges that end there.
    std::vector<bool> closed;        ///< For each part: whether it has no rim to speak of.
    /// For each triangle: the one across the edge that starts at each corner.
    std::vector<std::array<std::uint32_t, 3>> across;
};

Facing find_facing(const Surface& surface);

} // namespace weightroom
