#pragma once

// Only engine/io includes this.

#include "engine/io/pivots.h"
#include "engine/io/source.h"

namespace weightroom {

/// Makes the shifts in a document whose skins are complete: in its nodes, inverse bind matrices and clips.
void write_pivots(tinygltf::Model& gltf, const PivotShifts& shifts);

} // namespace weightroom
