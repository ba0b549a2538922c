#pragma once

#include <cstdint>
#include <vector>

#include "engine/math.h"

namespace weightroom {

/// The indices of the places along a Morton curve, which keeps neighbours together.
std::vector<std::uint32_t> order_by_nearness(std::span<const Vec3> places);

} // namespace weightroom
