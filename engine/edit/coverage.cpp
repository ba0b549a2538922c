#include "engine/edit/coverage.h"

#include <algorithm>
#include <queue>

#include "engine/rig/symmetry.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// The way along the edges over the straight way. Half round a limb it is π/2, and a little more for the
/// edges' zigzag. Well above that, the straight way crosses a gap.
constexpr float round_a_limb = 1.8F;
constexpr float across_a_gap = 2.4F;

float gap_between(const Bounds& a, const Bounds& b) {
    const Vec3 below = a.low - b.high;
    const Vec3 above = b.low - a.high;
    return length({std::max({below.x, above.x, 0.0F}), std::max({below.y, above.y, 0.0F}),
                   std::max({below.z, above.z, 0.0F})});
}

/// Lays dabs on the surface, looking only at what is near the stroke.
class Dabber {
public:
    Dabber(const Surface& surface, const Bounds& stroke, float radius, Falloff falloff)
        : surface_(surface),
          radius_(radius),
          falloff_(falloff),
          coverage_(surface.size()),
          reached_(surface.size()) {
        for (const Triangle& corners : surface.triangles) {
            const Bounds box = bounds_of(std::array{surface.points[corners[0]], surface.points[corners[1]],
                                                    surface.points[corners[2]]});
            if (gap_between(box, stroke) < radius) {
                near_.emplace_back(corners, box);
            }
        }
    }

    void dab_through(Vec3 centre) {
        for (const auto& triangle : near_) {
            for (const PointId point : triangle.first) {
                cover(point, distance(surface_.points[point], centre));
            }
        }
    }

    void dab_on_surface(Vec3 centre) {
        using Entry = std::pair<float, PointId>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
        if (const std::optional<Triangle> under = triangle_under(centre)) {
            for (const PointId point : *under) {
                frontier.emplace(distance(surface_.points[point], centre), point);
            }
        }
        ++dabs_;
        while (!frontier.empty()) {
            const auto [along, point] = frontier.top();
            frontier.pop();
            if (std::exchange(reached_[point], dabs_) == dabs_) {
                continue;
            }
            const float straight = distance(surface_.points[point], centre);
            const float detour = straight > 0 ? smoothstep(round_a_limb, across_a_gap, along / straight) : 0;
            const float gap = std::lerp(straight, along, detour);
            cover(point, gap);
            for (const PointId next : surface_.neighbours[point]) {
                if (gap < radius_ && reached_[next] != dabs_) {
                    frontier.emplace(along + distance(surface_.points[point], surface_.points[next]), next);
                }
            }
        }
    }

    Selection coverage() && { return Selection(std::move(coverage_)); }

private:
    /// The nearest vertex would not do: on a coarse mesh it may belong to the next finger.
    std::optional<Triangle> triangle_under(Vec3 place) const {
        std::optional<Triangle> best;
        float least = radius_;
        for (const auto& [corners, box] : near_) {
            if (gap_between(box, {place, place}) < least) {
                if (const float gap = nearest_on_triangle(place, surface_.points, corners).distance;
                    gap < least) {
                    least = gap;
                    best = corners;
                }
            }
        }
        return best;
    }

    void cover(PointId point, float gap) {
        coverage_[point] = std::max(coverage_[point], fade(falloff_, gap / radius_));
    }

    const Surface& surface_;
    float radius_;
    Falloff falloff_;
    std::vector<std::pair<Triangle, Bounds>> near_;
    std::vector<float> coverage_;
    std::vector<std::size_t> reached_; ///< For each point: the last dab to get there.
    std::size_t dabs_ = 0;
};

} // namespace

std::string_view name_of(Falloff falloff) {
    constexpr std::array<std::string_view, all_falloffs.size()> names{"plateau", "smooth", "linear", "sharp",
                                                                      "constant"};
    return names[static_cast<std::size_t>(falloff)];
}

float fade(Falloff falloff, float share) {
    if (share >= 1) {
        return 0;
    }
    switch (falloff) {
        case Falloff::plateau:
            return smoothstep(1, 0.5F, share);
        case Falloff::smooth:
            return smoothstep(1, 0, share);
        case Falloff::linear:
            return 1 - share;
        case Falloff::sharp:
            return (1 - share) * (1 - share);
        case Falloff::constant:
            break;
    }
    return 1;
}

Selection stroke_coverage(const Surface& surface, std::span<const Vec3> dabs, float radius,
                          BrushShape shape) {
    Dabber dabber(surface, bounds_of(dabs), radius, shape.falloff);
    for (const Vec3 dab : dabs) {
        shape.through ? dabber.dab_through(dab) : dabber.dab_on_surface(dab);
    }
    return std::move(dabber).coverage();
}

Selection mirrored_coverage(const Surface& surface, const Symmetry& symmetry, const Selection& coverage,
                            std::span<const Vec3> dabs, float radius, BrushShape shape) {
    std::vector<Vec3> images(dabs.size());
    std::transform(dabs.begin(), dabs.end(), images.begin(),
                   [&](Vec3 dab) { return symmetry.reflected(dab); });
    const Selection where_unpaired = stroke_coverage(surface, images, radius, shape);
    std::vector<float> strengths(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const std::optional<PointId> twin = symmetry.point_twin[point];
        strengths[point] = twin ? coverage.strength(*twin) : where_unpaired.strength(point);
    }
    return Selection(std::move(strengths));
}

} // namespace weightroom
