#pragma once

// Shapes to bind, and ways to read the result.

#include <functional>

#include "engine/bind/bind.h"
#include "engine/rig.h"

namespace weightroom::test {

/// The methods that leave nothing unweighted.
inline constexpr std::array full_methods{BindMethod::automatic, BindMethod::heat, BindMethod::voxel,
                                         BindMethod::biharmonic};

/// Voxels are coarse here, to keep the tests quick.
Weights bound(const Rig& rig, BindMethod method);
Weights bound(const Rig& rig, const BindSettings& settings);

/// Over the rows that both have.
float greatest_difference(const Weights& a, const Weights& b);

/// The most weight that the joint has on any vertex that `counts`, of which there must be some.
float most_weight(const Weights& weights, JointId joint, const std::function<bool(VertexId)>& counts);

Rig moved(Rig rig, float scale, Vec3 shift);

struct Ring {
    Vec3 centre; ///< In the XY plane.
    float radius = 0;
};

inline constexpr VertexId pipe_sides = 16;

/// A skin through the rings, which are joined by `steps` rows of quads each. A radius of 0 closes an end.
Mesh pipe(const std::vector<Ring>& rings, int steps);

Mesh box(Vec3 low, Vec3 high);

} // namespace weightroom::test
