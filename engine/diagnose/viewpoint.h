#pragma once

// Whether a camera can see some points of a posed skin, and where to put one so that it does.

#include <span>
#include <vector>

#include "engine/camera.h"
#include "engine/pose.h"
#include "engine/surface.h"

namespace weightroom {

/// Each point of the surface under linear blending.
std::vector<Vec3> posed_points(const Surface& surface, const Weights& weights,
                               std::span<const Affine> matrices);

/// Of a few points spread through the list, those that are in a square picture with nothing in front of them.
std::vector<PointId> points_in_view(const Surface& surface, std::span<const Vec3> posed,
                                    std::span<const PointId> points, const Camera& camera);

/// A camera that sees as many of the points as it can, with at least `margin` of their surroundings.
Camera camera_on(const Surface& surface, std::span<const Vec3> posed, std::span<const PointId> points,
                 float margin);

} // namespace weightroom
