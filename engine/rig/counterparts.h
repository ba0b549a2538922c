#pragma once

// Pairing the skin of a character that is only nearly symmetric.

#include "engine/region.h"
#include "engine/rig/symmetry.h"

namespace weightroom {

/// Whether the point is its own twin or, having none, is much nearer to the plane than to any neighbour.
bool on_centre_line(const Surface& surface, const Symmetry& symmetry, PointId point);

/// For each point of `wanted`, the place on the surface that answers to its mirror image: near that, facing
/// the same way, and on the part that mirrors its own. Nothing for other points, and where there is no such
/// place.
std::vector<std::optional<Hit>> counterparts(const Surface& surface, const Symmetry& symmetry,
                                             const Region& wanted);

} // namespace weightroom
