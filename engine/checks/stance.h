#pragma once

// Which way up a figure is, and which way it faces, judged from its silhouettes along the three axes.

#include "engine/checks/preflight.h"
#include "engine/checks/silhouette.h"

namespace weightroom {

/// Each direction is along an axis.
struct Stance {
    Vec3 up{0, 1, 0};
    Vec3 front{0, 0, 1};
    /// Whether its feet told front from back. If not, `front` is whichever needs less turning.
    bool front_is_known = false;
    float height = 0; ///< Without any part that lies right away from the rest.
    Silhouette view;  ///< From the front or the back.
};

/// Nothing unless it is a humanoid that lies along the axes.
std::optional<Stance> find_stance(const Surface& surface);

/// The fewest quarter turns that bring it to +Y up and +Z forward.
Refit turns_from(const Stance& stance);

} // namespace weightroom
