#pragma once

#include "engine/shapes/blend_shape.h"

namespace weightroom {

/// "Jaw", "Blink" and "Smile", for the mesh of a built-in human in any of its variants, standing where it was
/// made. None for any other mesh. Armour does not move.
BlendShapes character_shapes(const Mesh& mesh);

} // namespace weightroom
