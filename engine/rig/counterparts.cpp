#include "engine/rig/counterparts.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// How far from a mirror image its counterpart may be, as a share of the model's size.
constexpr float reach_share = 0.02F;
/// Within this share of an edge, a place is that of a point that is merely a little off.
constexpr float snap_share = 0.3F;
/// One part mirrors another if their areas are within this factor, and this share of it has a counterpart.
constexpr float area_factor = 2;
constexpr float least_matched_share = 0.6F;

class Finder {
public:
    Finder(const Surface& surface, const Symmetry& symmetry)
        : surface_(surface),
          symmetry_(symmetry),
          tree_(surface.points, surface.triangles),
          areas_(part_count(surface)) {
        for (PointId point = 0; point < surface.size(); ++point) {
            areas_[surface.part[point]] += surface.areas[point];
        }
    }

    /// On the given part, or else on any of about the size of the point's own.
    std::optional<Hit> find(PointId point, std::optional<std::uint32_t> part) const {
        const Vec3 facing = symmetry_.reflected_direction(surface_.normals[point]);
        const float area = areas_[surface_.part[point]];
        return tree_.nearest(symmetry_.reflected(surface_.points[point]), reach(),
                             [&](std::uint32_t triangle) {
                                 const Triangle& corners = surface_.triangles[triangle];
                                 const std::uint32_t its = surface_.part[corners[0]];
                                 return its == part.value_or(its) && areas_[its] <= area_factor * area &&
                                        area <= area_factor * areas_[its] &&
                                        dot(triangle_normal(surface_.points, corners), facing) > 0;
                             });
    }

    /// The part that lies nearest, all over, to the mirror image of these points of one part.
    std::optional<std::uint32_t> mirror_part(std::span<const PointId> points) const {
        constexpr std::size_t most_samples = 48;
        std::vector<PointId> samples;
        std::set<std::uint32_t> candidates;
        for (std::size_t at = 0; at < points.size(); at += points.size() / most_samples + 1) {
            samples.push_back(points[at]);
            if (const std::optional<Hit> hit = find(points[at], std::nullopt)) {
                candidates.insert(surface_.part[hit->corners[0]]);
            }
        }
        const auto count = static_cast<float>(samples.size());
        std::optional<std::uint32_t> best;
        float least = count * reach();
        for (const std::uint32_t part : candidates) {
            float total = 0;
            float matched = 0;
            for (const PointId point : samples) {
                const std::optional<Hit> hit = find(point, part);
                total += hit ? hit->distance : reach();
                matched += hit ? 1.0F : 0.0F;
            }
            if (total < least && matched >= least_matched_share * count) {
                least = total;
                best = part;
            }
        }
        return best;
    }

private:
    float reach() const { return reach_share * surface_.extent; }

    const Surface& surface_;
    const Symmetry& symmetry_;
    TriangleTree tree_;
    std::vector<float> areas_;
};

/// So that a mesh whose sides share their topology is copied point for point, with no blur.
Hit snapped(Hit hit, std::span<const Vec3> points) {
    const Vec3 place = hit.on(points);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto gap_to = [&](std::size_t step) {
            return distance(points[hit.corners[corner]], points[hit.corners[(corner + step) % 3]]);
        };
        if (distance(place, points[hit.corners[corner]]) < snap_share * std::min(gap_to(1), gap_to(2))) {
            hit.shares = {};
            hit.shares[corner] = 1;
        }
    }
    return hit;
}

} // namespace

bool on_centre_line(const Surface& surface, const Symmetry& symmetry, PointId point) {
    if (symmetry.point_twin[point] || !symmetry.found) {
        return symmetry.point_twin[point] == point;
    }
    const Vec3 place = surface.points[point];
    const auto ring = surface.neighbours[point];
    const float off = std::abs(symmetry.side(place));
    return off < reach_share * surface.extent && !ring.empty() &&
           std::all_of(ring.begin(), ring.end(), [&](PointId next) {
               return off < snap_share * distance(place, surface.points[next]);
           });
}

std::vector<std::optional<Hit>> counterparts(const Surface& surface, const Symmetry& symmetry,
                                             const Region& wanted) {
    std::vector<std::optional<Hit>> hits(surface.size());
    std::map<std::uint32_t, std::vector<PointId>> by_part;
    for (const PointId point : points_of(wanted)) {
        by_part[surface.part[point]];
    }
    if (by_part.empty() || !symmetry.found) {
        return hits;
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        if (const auto entry = by_part.find(surface.part[point]); entry != by_part.end()) {
            entry->second.push_back(point);
        }
    }
    const Finder finder(surface, symmetry);
    for (const auto& entry : by_part) {
        const std::optional<std::uint32_t> part = finder.mirror_part(entry.second);
        for (const PointId point : entry.second) {
            if (const auto hit = part && wanted[point] ? finder.find(point, part) : std::nullopt) {
                hits[point] = snapped(*hit, surface.points);
            }
        }
    }
    return hits;
}

} // namespace weightroom
