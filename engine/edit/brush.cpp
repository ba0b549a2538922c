#include "engine/edit/brush.h"

#include <algorithm>

#include "engine/edit/smooth.h"

namespace weightroom {
namespace {

/// The passes that a smoothing stroke makes at full weight.
constexpr int smooth_passes = 12;

/// What a stroke leaves below this counts as nothing, so that a faint tail does not use up an influence.
constexpr float faintest_weight = 1e-3F;

float painted_weight(float weight, const Paint& paint, float coverage) {
    const float wanted = paint.mode == PaintMode::replace ? weight + (paint.weight - weight) * coverage
                         : paint.mode == PaintMode::add   ? weight + paint.weight * coverage
                                                          : weight - paint.weight * coverage;
    return wanted < faintest_weight ? 0 : std::min(wanted, 1.0F);
}

} // namespace

std::string_view name_of(PaintMode mode) {
    constexpr std::array<std::string_view, all_paint_modes.size()> names{"add", "subtract", "replace",
                                                                         "smooth"};
    return names[static_cast<std::size_t>(mode)];
}

Selection stroke_coverage(const Surface& surface, std::span<const Vec3> dabs, float radius) {
    std::vector<float> coverage(surface.size());
    std::vector<std::size_t> last_dab(surface.size(), dabs.size());
    for (std::size_t dab = 0; dab < dabs.size(); ++dab) {
        std::vector<PointId> open{nearest_position(surface.points, dabs[dab])};
        while (!open.empty()) {
            const PointId point = open.back();
            open.pop_back();
            const float gap = distance(surface.points[point], dabs[dab]);
            if (last_dab[point] == dab || gap >= radius) {
                continue;
            }
            last_dab[point] = dab;
            coverage[point] = std::max(coverage[point], smoothstep(radius, radius / 2, gap));
            open.insert(open.end(), surface.neighbours[point].begin(), surface.neighbours[point].end());
        }
    }
    return Selection(std::move(coverage));
}

std::vector<PointId> paint_weights(Weights& weights, const Surface& surface, const Paint& paint,
                                   const Selection& where) {
    if (paint.mode == PaintMode::smooth) {
        smooth_weights(weights, surface, static_cast<int>(std::ceil(paint.weight * smooth_passes)), where);
        return {};
    }
    std::vector<PointId> stuck;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (where.strength(point) == 0) {
            continue;
        }
        Influences others = point_weights(surface, weights, point);
        const float weight = weight_of(others, paint.joint);
        const float wanted = painted_weight(weight, paint, where.strength(point));
        set_weight(others, paint.joint, 0);
        if (wanted == weight) {
            continue;
        }
        if (others.empty() && wanted < weight) {
            stuck.push_back(point);
            continue;
        }
        Influences row{{paint.joint, 1}};
        if (!others.empty()) {
            set_weight(row, paint.joint, wanted);
            add_scaled(row, others, (1 - wanted) / weight_sum(others));
        }
        set_point_weights(surface, weights, point, row);
    }
    return stuck;
}

} // namespace weightroom
