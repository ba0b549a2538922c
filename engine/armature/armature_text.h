#pragma once

// The JSON that keeps an armature's bones and constraints, in saved work and in an exported file alike.

#include "engine/armature/armature.h"

namespace weightroom {

/// All but the skeleton.
std::string armature_text(const Armature& armature);

/// Throws InputError when the text is damaged, is from a newer version, does not fit the skeleton, or has a
/// dependency cycle.
Armature read_armature_text(std::string_view text, Skeleton skeleton);

} // namespace weightroom
