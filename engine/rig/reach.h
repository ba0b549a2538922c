#pragma once

// How far a joint's weight may spread. The `auto` bind stays inside this, and the diagnosis calls what lies
// well outside it a bleed.

#include <vector>

#include "engine/rig/territory.h"

namespace weightroom {

/// For each point, how far it is from the joint's own skin, in radii of the joint's limb. The way is along
/// the surface, so a hand is far from the thigh that it rests on; only to a part with none of that skin is it
/// straight. Distances past `limit` are given as `limit`.
std::vector<float> distances_from_territory(const Surface& surface, const Skeleton& skeleton,
                                            const Territory& territory, JointId joint, float limit);

} // namespace weightroom
