#pragma once

// From a model as it comes to a standing figure that markers can be found on.

#include <optional>

#include "engine/autorig/markers.h"
#include "engine/checks/preflight.h"
#include "engine/io/model.h"

namespace weightroom {

/// The upright skin. Where that is only the hands of a robot, say, the rigid parts on its joints come too.
Mesh mesh_to_rig(const Model& model);

/// The shape says which way is up and which way it faces, unless the given markers make sense as they are.
Refit turns_to_stand_humanoid(const Mesh& figure, const std::optional<Markers>& given);

} // namespace weightroom
