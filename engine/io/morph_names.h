#pragma once

#include "engine/io/model.h"

namespace weightroom {

/// For each of the model's morph targets, the name in its mesh's `targetNames`. One with none is named for
/// its node and its slot. Two slots of one mesh never share a name.
std::vector<std::string> morph_names(const Model& model);
/// The same for the targets of one of its props.
std::vector<std::string> morph_names(const GltfSource& source, std::span<const MorphTarget> targets);

} // namespace weightroom
