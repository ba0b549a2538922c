#pragma once

// The single checks of a pre-flight. Each leaves the result's `check` for its caller to set.

#include "engine/checks/stance.h"

namespace weightroom {

struct PreflightSubject {
    const Surface& surface;
    const Skeleton& skeleton;
    const Model* model = nullptr;
    Bounds bounds;
    std::optional<Stance> stance; ///< Nothing unless it is a humanoid.
    /// The turn about +Y that squares it up after its quarter turns. 0 unless it is plainly askew.
    float askew_degrees = 0;
    /// The same surface and skeleton after all those turns.
    Surface standing;
    Skeleton standing_skeleton;
};

/// The turn about `up` that would bring a figure's arms square across `front`. 0 for one within a few
/// degrees.
float degrees_askew(const Surface& surface, const Stance& stance);

PreflightResult check_up_axis(const PreflightSubject& subject);
PreflightResult check_facing(const PreflightSubject& subject);
PreflightResult check_scale(const PreflightSubject& subject);
PreflightResult check_ground(const PreflightSubject& subject);
PreflightResult check_uneven_scale(const PreflightSubject& subject);

PreflightResult check_floating_parts(const PreflightSubject& subject);
PreflightResult check_holes(const PreflightSubject& subject);
PreflightResult check_non_manifold(const PreflightSubject& subject);

PreflightResult check_arms(const PreflightSubject& subject);
PreflightResult check_edge_loops(const PreflightSubject& subject);
PreflightResult check_symmetry(const PreflightSubject& subject);

/// For a check that only a humanoid can take.
PreflightResult skipped_as_no_humanoid(std::string_view advice);

} // namespace weightroom
