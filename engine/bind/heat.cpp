// For each joint, solves (L + A H) w = A H p. L is the cotangent Laplacian and A the points' areas. H is 1/d²
// at a point whose nearest bone in sight is d away, and p is 1 where that bone is this joint's.

#include <tbb/parallel_for.h>

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <stdexcept>

#include "engine/bind/methods.h"

namespace weightroom {
namespace {

using Matrix = Eigen::SparseMatrix<double>;

/// Heat never quite reaches zero. Less than this moves nothing that can be seen, and is dropped.
constexpr double faintest_weight = 0.01;

/// Bounds on an edge's conductance. The floor holds every weight between 0 and 1 on obtuse triangles, and the
/// ceiling keeps a sliver from swamping the solve.
constexpr double least_conductance = 1e-4;
constexpr double most_conductance = 1e3;

Matrix laplacian(const Surface& surface) {
    std::vector<Eigen::Triplet<double>> entries;
    for (const Triangle& t : surface.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const PointId a = t[(corner + 1) % 3];
            const PointId b = t[(corner + 2) % 3];
            const Vec3 u = (surface.points[a] - surface.points[t[corner]]) / surface.extent;
            const Vec3 v = (surface.points[b] - surface.points[t[corner]]) / surface.extent;
            const double sine = length(cross(u, v));
            const double cotangent = sine > 0 ? dot(u, v) / sine : 0;
            entries.emplace_back(std::max(a, b), std::min(a, b),
                                 std::clamp(cotangent / 2, -most_conductance, most_conductance));
        }
    }
    Matrix edges(surface.size(), surface.size());
    edges.setFromTriplets(entries.begin(), entries.end());

    entries.clear();
    for (int column = 0; column < edges.outerSize(); ++column) {
        for (Matrix::InnerIterator edge(edges, column); edge; ++edge) {
            const double conductance = std::max(edge.value(), least_conductance);
            entries.emplace_back(edge.row(), column, -conductance);
            entries.emplace_back(edge.row(), edge.row(), conductance);
            entries.emplace_back(column, column, conductance);
        }
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        entries.emplace_back(point, point, 0);
    }
    Matrix lower(surface.size(), surface.size());
    lower.setFromTriplets(entries.begin(), entries.end());
    return lower;
}

/// A H. In a part that sees no bone at all, every point takes heat from its nearest, so that no part goes
/// cold.
Eigen::VectorXd heat_intake(const BindInput& input) {
    constexpr double smallest =
        1e-5; // Of the model's size: a floor for a point's width, and for its distance.
    const Surface& surface = input.surface;
    std::vector<bool> part_sees(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        if (input.territory.homes[point].front().in_sight) {
            part_sees[surface.part[point]] = true;
        }
    }
    const double floor = std::max(smallest * surface.extent, 1e-30);
    Eigen::VectorXd intake(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const Home& home = input.territory.homes[point].front();
        const double gap = std::max<double>(home.distance, floor);
        const bool heated = home.in_sight || !part_sees[surface.part[point]];
        intake[point] = heated ? std::max<double>(surface.areas[point], floor * floor) / (gap * gap) : 0;
    }
    return intake;
}

Eigen::VectorXd heat_from(JointId joint, const Territory& territory, const Eigen::VectorXd& intake) {
    Eigen::VectorXd heat = Eigen::VectorXd::Zero(intake.size());
    for (PointId point = 0; point < territory.homes.size(); ++point) {
        for (const Home& home : territory.homes[point]) {
            if (home.joint == joint) {
                heat[point] = intake[point] / static_cast<double>(territory.homes[point].size());
            }
        }
    }
    return heat;
}

} // namespace

Weights bind_heat(const BindInput& input, Task& task) {
    const Eigen::VectorXd intake = heat_intake(input);
    Matrix system = laplacian(input.surface);
    system.diagonal() += intake;
    const Eigen::SimplicialLDLT<Matrix> solver(system);
    if (solver.info() != Eigen::Success) {
        throw std::runtime_error("The bone heat equations could not be solved. Try the envelope method.");
    }

    Weights weights(input.surface.size());
    constexpr int batch =
        16; // Joints solved at once: enough for every core, and few enough to hold in memory.
    for (int first = 0; first < input.skeleton.size(); first += batch) {
        task.report(0.6F + 0.3F * static_cast<float>(first) / static_cast<float>(input.skeleton.size()));
        std::vector<Eigen::VectorXd> solved(
            static_cast<std::size_t>(std::min(batch, input.skeleton.size() - first)));
        const auto joint_of = [&](std::size_t index) {
            return static_cast<JointId>(first + static_cast<int>(index));
        };
        tbb::parallel_for(std::size_t{0}, solved.size(), [&](std::size_t index) {
            solved[index] = solver.solve(heat_from(joint_of(index), input.territory, intake));
        });
        for (std::size_t index = 0; index < solved.size(); ++index) {
            for (PointId point = 0; point < input.surface.size(); ++point) {
                // Taking the floor off every weight, rather than cutting at it, leaves no step in the skin.
                set_weight(weights[point], joint_of(index),
                           static_cast<float>(solved[index][point] - faintest_weight));
            }
        }
    }
    for (PointId point = 0; point < input.surface.size(); ++point) {
        if (weights[point].empty()) {
            weights[point] = {{input.territory.home(point), 1}};
        }
        normalize(weights[point]);
    }
    return weights;
}

} // namespace weightroom
