#include "engine/diagnose/spread.h"

#include <algorithm>
#include <queue>

namespace weightroom {
namespace {

/// Skin is a joint's own where it has at least this share of the most that the joint has over its bones.
constexpr float own_share = 0.5F;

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
