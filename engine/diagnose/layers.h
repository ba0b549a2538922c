#pragma once

// Clothes and armour are loose pieces in layers, which no edge joins to the skin under them.

#include "engine/body.h"
#include "engine/rig/kinship.h"

namespace weightroom {

/// For each point, those next to it: along its edges, and across to other pieces that lie on the same limb,
/// such as a sleeve or a belt.
IndexLists layered_neighbours(const Body& body, const Kinship& kinship);

} // namespace weightroom
