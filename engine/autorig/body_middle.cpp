// The middle of a body is whichever of a few likely planes mirrors most of its points.

#include <algorithm>
#include <numeric>

#include "engine/autorig/markers.h"
#include "engine/nearest.h"

namespace weightroom {
namespace {

float median_x(const Surface& surface) {
    std::vector<PointId> order(surface.size());
    std::iota(order.begin(), order.end(), PointId{0});
    std::ranges::sort(order, {}, [&](PointId point) { return surface.points[point].x; });
    double left = std::accumulate(surface.areas.begin(), surface.areas.end(), 0.0) / 2;
    for (const PointId point : order) {
        left -= surface.areas[point];
        if (left <= 0) {
            return surface.points[point].x;
        }
    }
    return surface.points[order.back()].x;
}

/// The middles of the whole, of its largest parts, and of its head, which no pose or prop is likely to move.
std::vector<float> likely_middles(const Surface& surface) {
    constexpr std::size_t parts_tried = 4;
    constexpr float head_share = 0.08F;
    const Bounds whole = bounds_of(surface.points);
    std::vector<std::pair<float, std::vector<Vec3>>> parts(part_count(surface));
    std::vector<Vec3> head;
    for (PointId point = 0; point < surface.size(); ++point) {
        parts[surface.part[point]].first += surface.areas[point];
        parts[surface.part[point]].second.push_back(surface.points[point]);
        if (whole.high.y - surface.points[point].y <= head_share * (whole.high.y - whole.low.y)) {
            head.push_back(surface.points[point]);
        }
    }
    std::ranges::stable_sort(parts, std::greater{}, [](const auto& part) { return part.first; });
    std::vector<float> middles{whole.centre().x, bounds_of(head).centre().x};
    for (std::size_t part = 0; part < std::min(parts_tried, parts.size()); ++part) {
        middles.push_back(bounds_of(parts[part].second).centre().x);
    }
    return middles;
}

} // namespace

float body_middle_x(const Surface& surface) {
    constexpr PointId samples = 600;
    constexpr float twin_share = 0.002F;
    /// With fewer of its points mirrored than this, the mesh was not modelled in halves.
    constexpr float least_mirrored = 0.3F;
    if (surface.points.empty()) {
        return 0;
    }
    const PlaceIndex index(surface.points);
    const PointId stride = surface.size() / samples + 1;
    const float tolerance = twin_share * surface.extent;
    float best = median_x(surface);
    float most = least_mirrored * static_cast<float>(surface.size()) / static_cast<float>(stride);
    for (const float middle : likely_middles(surface)) {
        float mirrored = 0;
        for (PointId point = 0; point < surface.size(); point += stride) {
            const Vec3 place = surface.points[point];
            const Vec3 image{2 * middle - place.x, place.y, place.z};
            const auto twin = index.nearest_within(image, tolerance);
            mirrored += twin ? 1 - distance(surface.points[*twin], image) / tolerance : 0;
        }
        best = mirrored > most ? middle : best;
        most = std::max(most, mirrored);
    }
    return best;
}

} // namespace weightroom
