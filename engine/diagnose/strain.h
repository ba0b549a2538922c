#pragma once

#include <span>
#include <vector>

#include "engine/surface.h"

namespace weightroom {

/// Strain from here up looks like a crease. It is the top of the strain view's ramp.
inline constexpr float crease_strain = 3.0F;

/// How hard a pose shears the skin at a point: the most that the change in weights along one of its edges
/// pulls the two ends apart, in lengths of that edge. 0 where the skin moves as one piece.
float strain_at(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                PointId point);

/// Where linear blending takes one place. For measuring a few; a back end poses whole meshes.
Vec3 posed_place(Vec3 place, const Influences& row, std::span<const Affine> matrices);
Vec3 posed_point(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                 PointId point);

} // namespace weightroom
