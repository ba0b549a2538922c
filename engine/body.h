#pragma once

#include "engine/rig/symmetry.h"
#include "engine/rig/territory.h"

namespace weightroom {

/// A character without its weights, and what its shape implies. Worked out once, since no edit changes it.
struct Body {
    Mesh mesh;
    Skeleton skeleton;
    Surface surface;
    Symmetry symmetry;
    Territory territory;
};

Body make_body(Mesh mesh, Skeleton skeleton, Task& task);

} // namespace weightroom
