#include "engine/edit/coverage.h"

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <utility>

#include "engine/rig/symmetry.h"
#include "engine/rig/triangle_tree.h"
#include "engine/triangle_boxes.h"

namespace weightroom {
namespace {

/// The way along the edges over the straight way. Half round a limb it is π/2, and a little more for the
/// edges' zigzag. Well above that, the straight way crosses a gap.
constexpr float round_a_limb = 1.8F;
constexpr float across_a_gap = 2.4F;

/// Lays dabs on the surface, looking only at what is near each.
class Dabber {
public:
    Dabber(const Surface& surface, float radius, Falloff falloff)
        : surface_(surface), radius_(radius), falloff_(falloff) {}

    void dab_through(Vec3 centre) {
        surface_.boxes().search([&](const Bounds& box) { return box.distance_to(centre) < radius_; },
                                [&](const TriangleBoxes::Entry& triangle) {
                                    for (const PointId point : triangle.corners) {
                                        if (const float gap = distance(surface_.points[point], centre);
                                            gap < radius_) {
                                            cover(visits_[point], gap);
                                        }
                                    }
                                });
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
            Visit& visit = visits_[point];
            if (std::exchange(visit.dab, dabs_) == dabs_) {
                continue;
            }
            const float straight = distance(surface_.points[point], centre);
            const float detour = straight > 0 ? smoothstep(round_a_limb, across_a_gap, along / straight) : 0;
            const float gap = std::lerp(straight, along, detour);
            cover(visit, gap);
            for (const PointId next : surface_.neighbours[point]) {
                if (gap < radius_ && visits_[next].dab != dabs_) {
                    frontier.emplace(along + distance(surface_.points[point], surface_.points[next]), next);
                }
            }
        }
    }

    Selection coverage() const {
        std::vector<Selection::Entry> entries;
        entries.reserve(visits_.size());
        for (const auto& [point, visit] : visits_) {
            entries.push_back({point, visit.coverage});
        }
        return Selection::of(std::move(entries));
    }

private:
    struct Visit {
        float coverage = 0;
        std::size_t dab = 0; ///< The last to get here.
    };

    /// The nearest vertex would not do: on a coarse mesh it may belong to the next finger.
    std::optional<Triangle> triangle_under(Vec3 place) const {
        constexpr float leeway = 1e-6F; // Of the model's size, so that triangles which tie are all seen.
        std::optional<TriangleBoxes::Entry> best;
        float least = radius_;
        const auto near = [&](const Bounds& box) {
            return box.distance_to(place) <= least + leeway * surface_.extent;
        };
        surface_.boxes().search(near, [&](const TriangleBoxes::Entry& triangle) {
            const auto [a, b, c] = triangle.corners;
            if (!near(Bounds{surface_.points[a], surface_.points[a]}
                          .with(surface_.points[b])
                          .with(surface_.points[c]))) {
                return;
            }
            const float gap = nearest_on_triangle(place, surface_.points, triangle.corners).distance;
            if (gap < least || (gap == least && best && triangle.index < best->index)) {
                least = gap;
                best = triangle;
            }
        });
        return best ? std::optional(best->corners) : std::nullopt;
    }

    void cover(Visit& visit, float gap) const {
        visit.coverage = std::max(visit.coverage, fade(falloff_, gap / radius_));
    }

    const Surface& surface_;
    float radius_;
    Falloff falloff_;
    std::unordered_map<PointId, Visit> visits_;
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
    Dabber dabber(surface, radius, shape.falloff);
    for (const Vec3 dab : dabs) {
        shape.through ? dabber.dab_through(dab) : dabber.dab_on_surface(dab);
    }
    return dabber.coverage();
}

Selection mirrored_coverage(const Surface& surface, const Symmetry& symmetry, const Selection& coverage,
                            std::span<const Vec3> dabs, float radius, BrushShape shape) {
    std::vector<Vec3> images(dabs.size());
    std::transform(dabs.begin(), dabs.end(), images.begin(),
                   [&](Vec3 dab) { return symmetry.reflected(dab); });
    std::vector<Selection::Entry> entries = stroke_coverage(surface, images, radius, shape).entries(surface);
    std::erase_if(entries,
                  [&](Selection::Entry entry) { return symmetry.point_twin[entry.point].has_value(); });
    for (const auto [point, strength] : coverage.entries(surface)) {
        if (const std::optional<PointId> twin = symmetry.point_twin[point]) {
            entries.push_back({*twin, strength});
        }
    }
    return Selection::of(std::move(entries));
}

} // namespace weightroom
