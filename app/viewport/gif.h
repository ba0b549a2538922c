#pragma once

#include <span>
#include <string>

#include "app/viewport/picture.h"
#include "engine/bind/task_part.h"

namespace weightroom {

/// One of an animation's pictures, and how long it stays.
struct GifFrame {
    std::size_t picture = 0;
    int hundredths = 0; ///< Of a second.
};

/// The bytes of a GIF file that loops for ever. The pictures are all of one size, and there is at least one.
/// Each frame stores only what differs from the one before. Throws Cancelled.
std::string gif_of(std::span<const Picture> pictures, std::span<const GifFrame> frames, const TaskPart& part);

} // namespace weightroom
