#include "engine/bind/diffusion.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <stdexcept>

#include "engine/bind/columns.h"

namespace weightroom {
namespace {

using Matrix = Eigen::SparseMatrix<double>;

/// Bounds on an edge's conductance. The floor holds every weight between 0 and 1 on obtuse triangles, and the
/// ceiling keeps a sliver from swamping the solve.
constexpr double least_conductance = 1e-4;
constexpr double most_conductance = 1e3;

/// The lower triangle of L + S.
Matrix system_of(std::span<const Link> links, std::vector<double> diagonal) {
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(links.size() + diagonal.size());
    for (const auto& [a, b, conductance] : links) {
        entries.emplace_back(std::max(a, b), std::min(a, b), -conductance);
        diagonal[a] += conductance;
        diagonal[b] += conductance;
    }
    for (PointId point = 0; point < diagonal.size(); ++point) {
        entries.emplace_back(point, point, diagonal[point]);
    }
    Matrix lower(std::ssize(diagonal), std::ssize(diagonal));
    lower.setFromTriplets(entries.begin(), entries.end());
    return lower;
}

} // namespace

std::vector<Link> cotangent_links(const Surface& surface) {
    std::vector<Link> links;
    std::vector<std::size_t> first(surface.size() + 1);
    for (PointId point = 0; point < surface.size(); ++point) {
        for (const PointId neighbour : surface.neighbours[point]) {
            if (neighbour > point) {
                links.push_back({point, neighbour});
            }
        }
        first[point + 1] = links.size();
    }
    for (const Triangle& t : surface.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [a, b] = std::minmax(t[(corner + 1) % 3], t[(corner + 2) % 3]);
            const Vec3 u = (surface.points[a] - surface.points[t[corner]]) / surface.extent;
            const Vec3 v = (surface.points[b] - surface.points[t[corner]]) / surface.extent;
            const double sine = length(cross(u, v));
            const double cotangent = sine > 0 ? dot(u, v) / sine : 0;
            const auto edges = std::span(links).subspan(first[a], first[a + 1] - first[a]);
            std::ranges::lower_bound(edges, b, {}, &Link::b)->conductance +=
                std::clamp(cotangent / 2, -most_conductance, most_conductance);
        }
    }
    for (Link& link : links) {
        link.conductance = std::max(link.conductance, least_conductance);
    }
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
    const Eigen::SimplicialLDLT<Matrix> solver(system_of(links, anchors.strength));
    if (solver.info() != Eigen::Success) {
        throw std::runtime_error("The heat equations could not be solved. Try the voxel method.");
    }
    const std::vector<Column> targets = columns_of(anchors.targets);
    const auto solve = [&](JointId joint) {
        Column column;
        if (targets[joint].empty()) {
            return column;
        }
        Eigen::VectorXd heat = Eigen::VectorXd::Zero(solver.rows());
        for (const auto& [point, weight] : targets[joint]) {
            heat[point] = weight * anchors.strength[point];
        }
        heat = solver.solve(heat).eval();
        for (PointId point = 0; point < heat.size(); ++point) {
            if (heat[point] > floor) {
                column.push_back({point, static_cast<float>(heat[point] - floor)});
            }
        }
        return column;
    };
    return solve_each_joint(targets.size(), solve, anchors.targets, stage.part(0.3F, 1));
}

} // namespace weightroom
