#pragma once

#include "exercises/action.h"

namespace weightroom {

/// An eased glide from one pose and camera to another.
struct Flight {
    struct Place {
        Pose pose;
        Camera camera;
    };

    Place from;
    Place to;
    double start = 0; ///< On ImGui's clock.
    double seconds = 0;
    std::optional<Action> then; ///< Sent on landing.
    std::vector<Place> via;     ///< Where it comes to rest on the way. Each leg takes as long as the others.

    /// Nothing once it is over.
    std::optional<Place> at(double time) const;
};

} // namespace weightroom
