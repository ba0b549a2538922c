#pragma once

// Sets of points on a surface.

#include <span>
#include <vector>

#include "engine/surface.h"

namespace weightroom {

/// For each point of a surface, whether it is in the set.
using Region = std::vector<bool>;

Region region_of(const Surface& surface, std::span<const PointId> points);

std::vector<PointId> points_of(const Region& region);

/// The region with everything that is within `reach` of it along the surface, and at least its next ring.
Region grown(const Surface& surface, const Region& region, float reach);

/// The region's connected patches, each in order.
std::vector<std::vector<PointId>> patches_of(const Surface& surface, const Region& region);

float area_of(const Surface& surface, std::span<const PointId> points);

/// For each point, the length of the shortest path of edges from the region, or `limit` if that is less.
std::vector<float> distances_from(const Surface& surface, const Region& region, float limit);

} // namespace weightroom
