#pragma once

// The solvers for chains. None keeps anything from one pose to the next.

#include "engine/controls/limb.h"

namespace weightroom::solving {

/// One for each bone, from the root on. Each is about the bone's head as it lies before the solve, and the
/// turns of the bones above then carry it.
using ChainTurns = std::vector<Quat>;

struct IkGoal {
    Vec3 target;
    std::optional<Vec3> pole;
    float pole_degrees = 0;
};

/// One for each link.
ChainTurns ik_turns(const Armature& armature, const Limb& limb, const IkGoal& goal,
                    std::span<const Affine> matrices);

/// For two links: the second's turn that leaves the ends so far apart.
Quat bend_to(const Limb& limb, float span);

/// The first link's turn that points a limb at the target and its front at the pole, when the other links
/// have taken its end to `end`.
Quat aim_at(const Limb& limb, Vec3 end, const IkGoal& goal);

/// By iteration, for any number of links, within their locks and limits.
ChainTurns iterated_turns(const Armature& armature, const Limb& limb, const IkGoal& goal,
                          std::span<const Affine> matrices);

/// Where a spline's handles belong on the chain as it lies: evenly along it, from its root to its end.
std::vector<Vec3> spline_stations(const Skeleton& skeleton, const Constraint& spline,
                                  std::span<const Affine> matrices);

/// One for each bone of the chain, whose root then goes to the first handle.
ChainTurns spline_turns(const Skeleton& skeleton, const Constraint& spline, std::span<const Affine> matrices);

} // namespace weightroom::solving
