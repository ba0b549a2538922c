#include "engine/bind/diffusion.h"

#include <algorithm>

#include "engine/bind/heat_solver.h"
#include "engine/parallel.h"

namespace weightroom {
namespace {

/// Bounds on an edge's conductance. The floor holds every weight between 0 and 1 on obtuse triangles, and the
/// ceiling keeps a sliver from swamping the solve.
constexpr double least_conductance = 1e-4;
constexpr double most_conductance = 1e3;

} // namespace

std::vector<Link> cotangent_links(const Surface& surface) {
    std::vector<Link> links;
    links.reserve(surface.neighbours.start(surface.size()) / 2);
    std::vector<std::size_t> first(surface.size() + 1);
    for (PointId point = 0; point < surface.size(); ++point) {
        for (const PointId neighbour : surface.neighbours[point]) {
            if (neighbour > point) {
                links.push_back({point, neighbour});
            }
        }
        first[point + 1] = links.size();
    }
    for_each_item(surface.size(), [&](PointId a) {
        const auto edges = std::span(links).subspan(first[a], first[a + 1] - first[a]);
        const auto add = [&](PointId b, PointId opposite) {
            const Vec3 u = (surface.points[a] - surface.points[opposite]) / surface.extent;
            const Vec3 v = (surface.points[b] - surface.points[opposite]) / surface.extent;
            const double sine = length(cross(u, v));
            const double cotangent = sine > 0 ? dot(u, v) / sine : 0;
            std::ranges::lower_bound(edges, b, {}, &Link::b)->conductance +=
                std::clamp(cotangent / 2, -most_conductance, most_conductance);
        };
        for (const std::uint32_t index : edges.empty() ? std::span<const std::uint32_t>() : surface.fans[a]) {
            const auto [b, c] = others_of(surface.triangles[index], a);
            if (b > a) {
                add(b, c);
            }
            if (c > a) {
                add(c, b);
            }
        }
        for (Link& link : edges) {
            link.conductance = std::max(link.conductance, least_conductance);
        }
    });
    return links;
}

double anchor_strength(const Surface& surface, PointId point, float reach) {
    constexpr double smallest = 1e-5; // Of the model's size: a floor for a point's width, and for the reach.
    const double floor = std::max(smallest * surface.extent, 1e-30);
    const double gap = std::max<double>(reach, floor);
    return std::max<double>(surface.areas[point], floor * floor) / (gap * gap);
}

Weights diffuse(std::span<const Link> links, const Anchors& anchors, float floor, const TaskPart& stage) {
    stage.report(0, 1);
    std::optional<HeatSolver> solver;
    std::vector<Column> targets;
    side_by_side([&] { solver.emplace(links, anchors.strength, stage.task); },
                 [&] { targets = columns_of(anchors.targets); });
    const auto solve = [&](JointId joint) {
        return targets[joint].empty() ? Column() : solver->solve(targets[joint], floor);
    };
    return solve_each_joint(targets.size(), solve, anchors.targets, stage.part(0.7F, 1));
}

} // namespace weightroom
