#include "engine/diagnose/spread.h"

#include <algorithm>
#include <queue>

#include "engine/nearest.h"
#include "engine/parallel.h"

namespace weightroom {
namespace {

/// Pieces lie on one another within this share of the model's size, or within an edge's length on a coarse
/// mesh.
constexpr float layer_share = 0.015F;

/// Skin is a joint's own where it has at least this share of the most that the joint has over its bones.
constexpr float own_share = 0.5F;

using Links = absl::InlinedVector<PointId, 4>;

/// Finds the nearest point of each piece. A large piece is searched by itself, since a fine mesh has
/// thousands of points within reach.
class PieceIndex {
public:
    explicit PieceIndex(const Surface& surface) : surface_(surface), groups_(1) {
        constexpr std::size_t large_piece = 256;
        const IndexLists pieces = IndexLists::inverse_of(surface.part, part_count(surface));
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            Group& group = pieces[piece].size() >= large_piece ? groups_.emplace_back() : groups_.front();
            for (const PointId point : pieces[piece]) {
                group.points.push_back(point);
                group.places.push_back(surface.points[point]);
            }
        }
        for_each_range(groups_.size(), 1, [&](std::size_t first, std::size_t last) {
            for (Group& group : std::span(groups_).subspan(first, last - first)) {
                group.box = bounds_of(group.places);
                group.index = group.places.empty() ? nullptr : std::make_unique<PlaceIndex>(group.places);
            }
        });
    }

    /// One for each piece within reach, but for the point's own.
    Links nearest_of_others(PointId point, float reach) const {
        const Vec3 place = surface_.points[point];
        Links links;
        for (const Group& group : groups_) {
            if (!group.index || group.box.distance_to(place) > reach) {
                continue;
            }
            if (&group == &groups_.front()) {
                for (const std::uint32_t found : group.index->within(place, reach)) {
                    offer(links, point, group.points[found]);
                }
            } else if (surface_.part[group.points.front()] != surface_.part[point]) {
                if (const auto found = group.index->nearest_within(place, reach)) {
                    links.push_back(group.points[*found]);
                }
            }
        }
        return links;
    }

private:
    /// One large piece; or, in the first, all the small ones.
    struct Group {
        std::vector<PointId> points;
        std::vector<Vec3> places;
        Bounds box;
        std::unique_ptr<PlaceIndex> index;
    };

    void offer(Links& links, PointId point, PointId other) const {
        const auto gap_to = [&](PointId link) {
            return distance(surface_.points[point], surface_.points[link]);
        };
        PointId* known =
            std::ranges::find(links, surface_.part[other], [&](PointId link) { return surface_.part[link]; });
        if (known != links.end()) {
            *known = gap_to(other) < gap_to(*known) ? other : *known;
        } else if (surface_.part[other] != surface_.part[point]) {
            links.push_back(other);
        }
    }

    const Surface& surface_;
    std::vector<Group> groups_;
};

/// The nearest point of each other piece that lies on the same limb.
Links links_from(const Body& body, const Kinship& kinship, const PieceIndex& index, PointId point) {
    constexpr int same_limb_steps = 2;
    const Surface& surface = body.surface;
    const Vec3 place = surface.points[point];
    float reach = layer_share * surface.extent;
    for (const PointId next : surface.neighbours[point]) {
        reach = std::max(reach,
                         std::min(distance(place, surface.points[next]), 4 * layer_share * surface.extent));
    }
    Links links;
    std::ranges::copy_if(index.nearest_of_others(point, reach), std::back_inserter(links), [&](PointId link) {
        return kinship.steps(body.territory.home(point), body.territory.home(link)) <= same_limb_steps;
    });
    return links;
}

bool is_home(const Body& body, PointId point, JointId joint) {
    const Homes& homes = body.territory.homes[point];
    return std::any_of(homes.begin(), homes.end(), [&](const Home& home) { return home.joint == joint; });
}

/// The top of the joint's hill: its strong weight on the skin that is its own by shape. A joint that has none
/// there, such as a helper, gets the point where weight and nearness are best together.
std::vector<PointId> summit_of(const Body& body, JointId joint, const std::vector<float>& weight,
                               const std::vector<PointId>& weighted) {
    std::vector<PointId> summit;
    float most = 0;
    PointId best = weighted.front();
    float best_score = 0;
    for (const PointId point : weighted) {
        if (is_home(body, point, joint)) {
            summit.push_back(point);
            most = std::max(most, weight[point]);
        }
        const Vec3 place = body.surface.points[point];
        const float gap =
            distance(place, nearest_on_bones(body.skeleton[joint], place)) + body.territory.radii[joint];
        if (const float score = weight[point] / (gap * gap); score > best_score) {
            best_score = score;
            best = point;
        }
    }
    std::erase_if(summit, [&](PointId point) { return weight[point] < own_share * most; });
    summit.push_back(best);
    return summit;
}

std::vector<float> held_from(std::span<const PointId> summit, const Weights& by_point,
                             const IndexLists& neighbours, const std::vector<float>& weight) {
    std::vector<float> held(weight.size());
    std::priority_queue<std::pair<float, PointId>> frontier;
    for (const PointId point : summit) {
        held[point] = weight[point];
        frontier.emplace(weight[point], point);
    }
    while (!frontier.empty()) {
        const auto [level, point] = frontier.top();
        frontier.pop();
        for (const PointId next : neighbours[point]) {
            if (const float through = by_point[next].empty() ? level : std::min(level, weight[next]);
                through > held[next]) {
                held[next] = through;
                frontier.emplace(through, next);
            }
        }
    }
    return held;
}

/// Stops as soon as every point with weight has been reached.
std::vector<float> gaps_from(const Body& body, const Spread& spread, const IndexLists& neighbours,
                             std::size_t wanted, float own_weight, float farthest) {
    using Entry = std::pair<float, PointId>;
    const Surface& surface = body.surface;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    std::vector<float> gaps(surface.size(), farthest);
    for (PointId point = 0; point < surface.size(); ++point) {
        if (spread.held[point] >= own_weight ||
            (spread.held[point] > 0 && is_home(body, point, spread.joint))) {
            gaps[point] = 0;
            frontier.emplace(0, point);
        }
    }
    while (!frontier.empty() && wanted > 0) {
        const auto [so_far, point] = frontier.top();
        frontier.pop();
        if (so_far > gaps[point]) {
            continue;
        }
        wanted -= spread.weight[point] > 0 ? 1U : 0U;
        for (const PointId next : neighbours[point]) {
            if (const float through = so_far + distance(surface.points[point], surface.points[next]);
                through < gaps[next]) {
                gaps[next] = through;
                frontier.emplace(through, next);
            }
        }
    }
    return gaps;
}

} // namespace

IndexLists layered_neighbours(const Body& body, const Kinship& kinship) {
    const Surface& surface = body.surface;
    if (part_count(surface) <= 1) {
        return surface.neighbours;
    }
    const PieceIndex index(surface);
    std::vector<Links> links(surface.size());
    for_each_item(surface.size(),
                  [&](PointId point) { links[point] = links_from(body, kinship, index, point); });
    return IndexLists::gathered(surface.size(), [&](const auto& add) {
        for (PointId point = 0; point < surface.size(); ++point) {
            for (const PointId next : surface.neighbours[point]) {
                add(point, next);
            }
            for (const PointId link : links[point]) {
                add(point, link);
                add(link, point);
            }
        }
    });
}

Spread spread_of(const Body& body, const Weights& by_point, const IndexLists& neighbours, JointId joint,
                 float farthest) {
    Spread spread{joint, std::vector<float>(by_point.size())};
    std::vector<PointId> weighted;
    for (PointId point = 0; point < by_point.size(); ++point) {
        spread.weight[point] = weight_of(by_point[point], joint);
        if (spread.weight[point] > 0) {
            weighted.push_back(point);
        }
    }
    if (weighted.empty()) {
        return {joint};
    }
    const std::vector<PointId> summit = summit_of(body, joint, spread.weight, weighted);
    spread.held = held_from(summit, by_point, neighbours, spread.weight);
    const float top = *std::max_element(spread.held.begin(), spread.held.end());
    spread.gap = gaps_from(body, spread, neighbours, weighted.size(), own_share * top, farthest);
    return spread;
}

} // namespace weightroom
