#pragma once

// Smooth weights change little over a fifth of a limb's depth. So a costly bind can be solved on points that
// far apart, however fine the mesh is.

#include "engine/bind/methods.h"

namespace weightroom {

/// Runs `bind` on a coarse copy of the surface, and spreads the result smoothly over the real one. Where the
/// mesh is that coarse already, the copy is the same.
Weights bind_coarsely(const BindInput& input, Task& task, Weights (*bind)(const BindInput&, Task&));

} // namespace weightroom
