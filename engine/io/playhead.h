#pragma once

#include <cstddef>

namespace weightroom {

/// A moment in one of a model's clips.
struct Playhead {
    std::size_t clip = 0; ///< In Model::clips.
    float seconds = 0;
    bool operator==(const Playhead&) const = default;
};

} // namespace weightroom
