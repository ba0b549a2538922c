#pragma once

#include "engine/rig/helpers.h"
#include "engine/surface.h"

namespace weightroom {

/// Where all the joints are siblings, as in a tracked hand, chains them by their order and their places.
/// Leaves any other skeleton as it is.
void link_flat_skeleton(Skeleton& skeleton);

/// Gives each joint a tip at each child that its bones reach without leaving the body. A joint left with none
/// gets one that runs into the skin around it.
void infer_tips(Skeleton& skeleton, const std::vector<JointUse>& uses, const Flesh& flesh,
                const Welding& welding, std::span<const Affine> frames);

} // namespace weightroom
