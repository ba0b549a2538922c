#pragma once

#include "engine/io/model.h"
#include "engine/io/model_file.h"

namespace weightroom {

/// The nodes, the clips and the bare skeleton of a glTF or FBX file, which needs no mesh. With no skin, every
/// node that a clip moves is a joint, and so is all below it. The joints have no tips. Throws Unreadable.
Model read_animated_nodes(std::string_view bytes, const Folder& folder);

} // namespace weightroom
