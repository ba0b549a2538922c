#pragma once

#include <vector>

#include "engine/skeleton.h"
#include "engine/surface.h"
#include "engine/task.h"

namespace weightroom {

/// A bone that a point of the skin lies over.
struct Home {
    JointId joint = 0;
    float distance = 0;
    bool in_sight = false; ///< Whether the straight way to the bone stays under the skin.
};

using Homes = absl::InlinedVector<Home, 2>;

/// Which skin belongs to which joint, judged from the shape alone.
struct Territory {
    /// For each point: the nearest deforming bone in sight, or just the nearest where none is. Bones that tie
    /// are all listed, so that symmetric skin gets symmetric homes.
    std::vector<Homes> homes;
    /// For each joint: the radius of the limb around its bones. Lengths near a joint are measured in these.
    std::vector<float> radii;

    /// A skeleton that is still being built may have no joint that deforms, and then there are no homes.
    bool empty() const { return homes.empty(); }
    JointId home(PointId point) const { return homes[point].front().joint; }
};

/// Throws InputError when no joint deforms.
Territory find_territory(const Surface& surface, const Skeleton& skeleton, Task& task);

} // namespace weightroom
