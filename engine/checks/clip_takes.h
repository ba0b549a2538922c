#pragma once

#include "engine/checks/final_check.h"
#include "engine/io/model.h"

namespace weightroom {

/// A few frames of each of the file's clips. One that has the constraints baked into it is left out, since
/// the final check would apply them again.
Takes takes_of_clips(const Model& model, const Armature& armature);

} // namespace weightroom
