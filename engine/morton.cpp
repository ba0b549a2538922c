#include "engine/morton.h"

#include <algorithm>

#include "engine/index_lists.h"

namespace weightroom {
namespace {

/// Ten bits of a share from 0 to 1, with two zeros after each.
std::uint32_t spread_bits(float share) {
    auto bits = static_cast<std::uint32_t>(saturated(share) * 1023);
    bits = (bits | bits << 16U) & 0x030000FFU;
    bits = (bits | bits << 8U) & 0x0300F00FU;
    bits = (bits | bits << 4U) & 0x030C30C3U;
    return (bits | bits << 2U) & 0x09249249U;
}

} // namespace

std::vector<std::uint32_t> order_by_nearness(std::span<const Vec3> places) {
    const Bounds bounds = bounds_of(places);
    const Vec3 sides = bounds.high - bounds.low;
    const float scale = 1 / std::max({sides.x, sides.y, sides.z});
    std::vector<std::uint32_t> codes(places.size());
    std::ranges::transform(places, codes.begin(), [&](Vec3 place) {
        const Vec3 at = (place - bounds.low) * scale;
        return spread_bits(at.x) | spread_bits(at.y) << 1U | spread_bits(at.z) << 2U;
    });
    return order_of(codes);
}

} // namespace weightroom
