#pragma once

#include "engine/mesh.h"
#include "engine/skeleton.h"
#include "engine/weights.h"

namespace weightroom {

/// A skin, the skeleton inside it, and the weights that tie them together.
struct Rig {
    Mesh mesh;
    Skeleton skeleton;
    Weights weights; ///< One row for each vertex, even before any bind.
};

} // namespace weightroom
