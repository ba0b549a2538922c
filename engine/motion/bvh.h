#pragma once

#include "engine/motion/retarget.h"

namespace weightroom::motion {

/// Whether the text opens as a BVH file does.
bool looks_like_bvh(std::string_view text);

/// Just as the file has it, in its own units and axes. A joint's only tips are its End Sites. Throws
/// Unreadable, naming the line.
Performance parse_bvh(std::string_view text);

} // namespace weightroom::motion
