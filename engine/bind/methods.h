#pragma once

// Each bind method gives one row for each point. `bind_skin` is the way in.

#include <algorithm>

#include "engine/bind/bind.h"
#include "engine/bind/diffusion.h"
#include "engine/rig/territory.h"

namespace weightroom {

struct BindInput {
    const Surface& surface;
    const Skeleton& skeleton;
    const Territory& territory;
    const BindSettings& settings;

    /// From the point to the bone under it, and a little above 0 where that lies in the skin.
    float depth_at(PointId point) const {
        constexpr float thinnest_share = 1e-3F; // Of the model's size.
        return std::max(territory.homes[point].front().distance, thinnest_share * surface.extent);
    }
};

/// Each bone pulls on whatever lies within a capsule around it, skin of its own or not.
Weights bind_envelope(const BindInput& input, Task& task);

/// Bone heat: Baran and Popović, "Automatic rigging and animation of 3D characters", 2007.
Weights bind_heat(const BindInput& input, Task& task);

/// Each point drawn toward its homes, the harder the nearer they are. A point that sees no bone is free,
/// unless its whole part is blind.
Anchors home_anchors(const Surface& surface, const Territory& territory);

/// Geodesic voxel binding: Dionne and de Lasa, "Geodesic voxel binding for production character meshes",
/// 2013.
Weights bind_voxel(const BindInput& input, Task& task);

/// After Jacobson, Baran, Popović and Sorkine, "Bounded biharmonic weights for real-time deformation", 2011.
Weights bind_biharmonic(const BindInput& input, Task& task);

/// Limbs cut at their joints and softened, with clothes that follow the body and solid pieces kept rigid.
Weights bind_auto(const BindInput& input, Task& task);

/// Hands the character to `settings.solver`, and maps its weights back by place and joint name.
Weights bind_external(const BindInput& input, Task& task);

} // namespace weightroom
