#pragma once

#include "engine/rig.h"

namespace weightroom::bench {

/// With one vertex for each point of its surface.
Rig welded_rig(const Rig& rig);

/// With a new vertex in the middle of every edge, weighted as the mean of its ends. The new come after the
/// old.
Rig subdivided(const Rig& rig);

/// Subdivided until it has just that many vertices: the last time, along some edges only. A rig that has more
/// already, or has no edge, stays as it is.
Rig refined_to(Rig rig, std::size_t vertices);

} // namespace weightroom::bench
