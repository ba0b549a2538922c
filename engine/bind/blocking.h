#pragma once

#include "engine/bind/diffusion.h"
#include "engine/bind/limbs.h"

namespace weightroom {

/// Gives each point to the slice with the best claim on it, and shares it where claims are close. The anchors
/// are as firm as makes a border soften over about the thickness of its limb.
Anchors block_in(const Surface& surface, std::span<const Slice> slices, const Sightlines& lines,
                 const TaskPart& stage);

} // namespace weightroom
