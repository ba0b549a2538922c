#pragma once

// A vertex is one entry of a mesh, numbered as in its file. A point is one place on the welded surface,
// shared by all the vertices that a seam split it into. A joint is one entry of a skeleton.

#include <cstdint>

namespace weightroom {

using VertexId = std::uint32_t;
using PointId = std::uint32_t;
using JointId = std::uint16_t;

} // namespace weightroom
