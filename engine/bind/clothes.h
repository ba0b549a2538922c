#pragma once

#include "engine/bind/limbs.h"
#include "engine/bind/methods.h"

namespace weightroom {

struct Wardrobe {
    const Facing& facing;
    std::span<const Slice> slices;
    std::span<const Link> links; ///< The surface's edges, and the stitches between its parts.
};

/// Gives each part that lies around no bone of its own the weights of the skin under it, the more exactly the
/// closer it fits. Returns how firmly each point rests on that skin.
std::vector<double> dress(Weights& weights, const BindInput& input, const Wardrobe& wardrobe,
                          const TaskPart& stage);

} // namespace weightroom
