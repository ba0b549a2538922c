#pragma once

#include <span>
#include <vector>

#include "engine/mesh.h"

namespace weightroom {

/// Appends triangles that cover the polygon and face its way, even if it is concave. A quad is cut along its
/// shorter diagonal, so that mirrored quads are cut alike. Fewer than three corners add nothing.
void triangulate(std::span<const VertexId> corners, std::span<const Vec3> positions,
                 std::vector<Triangle>& triangles);

} // namespace weightroom
