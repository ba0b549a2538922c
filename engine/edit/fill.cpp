#include "engine/edit/fill.h"

#include <algorithm>
#include <limits>

#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/nearest.h"

namespace weightroom {
namespace {

/// Gives each empty point the mean of its weighted neighbours, a ring at a time. Returns how many rings that
/// took.
int grow_inward(Weights& by_point, const Surface& surface, std::vector<PointId> empty) {
    for (int rings = 0;; ++rings) {
        std::vector<std::pair<PointId, Influences>> ring;
        for (const PointId point : empty) {
            Influences mean;
            for (const PointId neighbour : surface.neighbours[point]) {
                add_scaled(mean, by_point[neighbour], 1);
            }
            if (!mean.empty()) {
                normalize(mean);
                ring.emplace_back(point, std::move(mean));
            }
        }
        if (ring.empty()) {
            return rings;
        }
        for (auto& [point, row] : ring) {
            by_point[point] = std::move(row);
        }
        std::erase_if(empty, [&](PointId point) { return !by_point[point].empty(); });
    }
}

Influences nearest_bone(const Skeleton& skeleton, Vec3 place) {
    const std::optional<JointId> joint = nearest_deforming_joint(skeleton, place);
    return joint ? Influences{{*joint, 1}} : Influences{};
}

void fill_bare_parts(Weights& by_point, const Surface& surface, const Skeleton& skeleton) {
    std::vector<PointId> sources;
    std::vector<Vec3> places;
    std::vector<PointId> bare;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (by_point[point].empty()) {
            bare.push_back(point);
        } else {
            sources.push_back(point);
            places.push_back(surface.points[point]);
        }
    }
    const auto index = bare.empty() || places.empty() ? nullptr : std::make_unique<PlaceIndex>(places);
    for (const PointId point : bare) {
        const Vec3 place = surface.points[point];
        const auto nearest = index ? index->nearest_within(place, INFINITY) : std::nullopt;
        by_point[point] = nearest ? by_point[sources[*nearest]] : nearest_bone(skeleton, place);
    }
}

} // namespace

std::optional<JointId> nearest_deforming_joint(const Skeleton& skeleton, Vec3 place) {
    std::optional<JointId> best;
    float least = std::numeric_limits<float>::max();
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const float gap = distance(place, nearest_on_bones(skeleton[joint], place));
        if (skeleton[joint].deforms && gap < least) {
            least = gap;
            best = joint;
        }
    }
    return best;
}

void fill_unweighted(Weights& weights, const Surface& surface, const Skeleton& skeleton) {
    Weights by_point = welded_weights(surface, weights);
    normalize_weights(by_point);
    std::vector<PointId> empty;
    std::vector<float> strengths(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        if (by_point[point].empty()) {
            empty.push_back(point);
            strengths[point] = 1;
        }
    }
    const int rings = grow_inward(by_point, surface, empty);
    fill_bare_parts(by_point, surface, skeleton);

    // The rings meet in a ridge. Evening it out takes passes in proportion to the square of the hole's width.
    constexpr int most_passes = 200;
    Weights filled = vertex_weights(surface, by_point);
    smooth_weights(filled, surface, std::min(4 * rings * rings, most_passes),
                   Selection(std::move(strengths)));
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        if (weights[vertex].empty()) {
            weights[vertex] = std::move(filled[vertex]);
        }
    }
}

void weld_seam_weights(Weights& weights, const Surface& surface) {
    weights = vertex_weights(surface, welded_weights(surface, weights));
}

} // namespace weightroom
