#pragma once

#include "engine/rig/body_parts.h"

namespace weightroom {

/// Gives every joint its three motions: anatomical ones for a known part, and ±45° for the rest. Each axis is
/// derived from the joint's side and the shape around it, so twins come out as mirror images.
void infer_motions(Skeleton& skeleton, const Anatomy& body);

} // namespace weightroom
