// For each joint, minimises ∫ (Δw)² + c/d⁴ (w - p)² over the skin, subject to 0 ≤ w ≤ 1. As in bone heat, d
// is the distance to the nearest bone in sight, and p is 1 where that bone is this joint's. The paper fixes w
// on bones inside a tetrahedral mesh; the second term stands in for that, so that no closed volume is needed.

#include <Eigen/SparseCholesky>
#include <stdexcept>

#include "engine/bind/coarse.h"
#include "engine/bind/columns.h"
#include "engine/bind/paths.h"
#include "engine/bind/pieces.h"

namespace weightroom {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
using Vector = Eigen::VectorXd;

/// c. With it, a weight falls from a half to nothing over about one and a half radii of a limb.
constexpr double bone_hold = 16;
/// A joint is solved only this many radii beyond its own skin. It has met its bound of 0 well before that.
constexpr float domain_radii = 3;
/// The energy squares an edge's conductance, so a sliver must be held lower than heat needs.
constexpr double most_squared_conductance = 30;
/// The solve ends when no weight breaks a bound, or moves in a round, by more than this.
constexpr double settled_within = 2e-4;
constexpr int most_rounds = 400;
/// Less weight than this is within the solve's error.
constexpr double solver_noise = 1e-3;

/// ½ xᵀ energy x - pullᵀ x
struct Quadratic {
    Matrix energy;
    Vector pull;
    Vector scale; ///< For each unknown: about how firmly the energy holds it against a broad push.
};

/// The minimum over 0 ≤ x ≤ 1, by the alternating direction method of multipliers. Each round solves for a
/// free x, projects it into the bounds, and adds what was cut off to the force with which the bounds push
/// back. So the skin around a bound bends to meet it smoothly, where a clamp would leave a kink. One
/// factorisation serves every round.
Vector bounded_minimum(const Quadratic& problem, Task& task) {
    constexpr double penalty = 8; // Of each scale. With the next, it sets only the speed.
    constexpr double over_relaxation = 1.7;
    const Vector stiffness = penalty * problem.scale;
    const Eigen::SimplicialLDLT<Matrix> solver(problem.energy + Matrix(stiffness.asDiagonal()));
    if (solver.info() != Eigen::Success) {
        throw std::runtime_error("The biharmonic equations could not be solved. Try the voxel method.");
    }
    Vector bounded = problem.pull.cwiseQuotient(problem.scale);
    Vector force = Vector::Zero(bounded.size());
    for (int round = 0; round < most_rounds; ++round) {
        task.report(task.share());
        const Vector free = solver.solve(problem.pull + stiffness.cwiseProduct(bounded - force));
        const Vector pushed = over_relaxation * free + (1 - over_relaxation) * bounded + force;
        const Vector next = pushed.cwiseMax(0).cwiseMin(1);
        const double error =
            std::max((free - next).cwiseAbs().maxCoeff(), (next - bounded).cwiseAbs().maxCoeff());
        force = pushed - next;
        bounded = next;
        if (error < settled_within) {
            break;
        }
    }
    return bounded;
}

/// L M⁻¹ L, with lengths in sizes of the model.
Matrix bilaplacian(const Surface& surface) {
    constexpr double least_area_share = 0.05; // Of its neighbours' mean: a point among slivers is no stiffer.
    Vector inverse_area(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        double area = anchor_strength(surface, point, surface.extent);
        double around = 0;
        for (const PointId neighbour : surface.neighbours[point]) {
            around += anchor_strength(surface, neighbour, surface.extent) /
                      static_cast<double>(surface.neighbours[point].size());
        }
        area = std::max(area, least_area_share * around);
        inverse_area[point] = 1 / area;
    }
    std::vector<Eigen::Triplet<double>> entries;
    for (const Link& link : cotangent_links(surface)) {
        const double conductance = std::min(link.conductance, most_squared_conductance);
        for (const auto& [from, to] : {std::pair(link.a, link.b), std::pair(link.b, link.a)}) {
            entries.emplace_back(from, to, -conductance);
            entries.emplace_back(from, from, conductance);
        }
    }
    Matrix laplacian(surface.size(), surface.size());
    laplacian.setFromTriplets(entries.begin(), entries.end());
    const Matrix scaled = inverse_area.asDiagonal() * laplacian;
    return laplacian * scaled;
}

class Problem {
public:
    explicit Problem(const BindInput& input)
        : surface_(input.surface),
          anchors_(home_anchors(input.surface, input.territory)),
          bending_(bilaplacian(input.surface)) {
        for (PointId point = 0; point < surface_.size(); ++point) {
            depth_.push_back(std::max(input.depth_at(point), 1e-30F));
        }
    }

    const Weights& targets() const { return anchors_.targets; }

    /// The points near a joint's own skin, in order.
    std::vector<PointId> domain_around(const Column& own) const {
        std::vector<Reached> starts;
        for (const auto& [point, weight] : own) {
            if (anchors_.strength[point] > 0) {
                starts.emplace_back(0, point);
            }
        }
        std::vector<float> radii(surface_.size(), domain_radii);
        std::vector<PointId> domain = spread_paths(radii, starts, [&](PointId point, const auto& step) {
            for (const PointId next : surface_.neighbours[point]) {
                // Skin that sees no bone is held by its rim alone, so all of it takes part.
                const float length =
                    anchors_.strength[next] > 0 ? distance(surface_.points[point], surface_.points[next]) : 0;
                step(next, length / std::max(depth_[point], depth_[next]));
            }
        });
        std::ranges::sort(domain);
        return domain;
    }

    /// The joint's energy, with its weight 0 outside the domain.
    Quadratic energy_of(JointId joint, std::span<const PointId> domain) const {
        const auto count = std::ssize(domain);
        Quadratic problem{Matrix(count, count), Vector(count), Vector(count)};
        std::vector<Eigen::Triplet<double>> entries;
        for (int index = 0; index < count; ++index) {
            const PointId point = domain[static_cast<std::size_t>(index)];
            const double depth = depth_[point] / surface_.extent;
            problem.scale[index] =
                bone_hold * anchor_strength(surface_, point, depth_[point]) / (depth * depth);
            const double hold = anchors_.strength[point] > 0 ? problem.scale[index] : 0;
            problem.pull[index] = hold * weight_of(anchors_.targets[point], joint);
            entries.emplace_back(index, index, hold);
            for (Matrix::InnerIterator entry(bending_, point); entry; ++entry) {
                const auto other = std::ranges::lower_bound(domain, static_cast<PointId>(entry.row()));
                if (other != domain.end() && *other == entry.row()) {
                    entries.emplace_back(other - domain.begin(), index, entry.value());
                }
            }
        }
        problem.energy.setFromTriplets(entries.begin(), entries.end());
        return problem;
    }

private:
    const Surface& surface_;
    Anchors anchors_;
    Matrix bending_;
    std::vector<float> depth_;
};

Weights solve_biharmonic(const BindInput& input, Task& task) {
    const Problem problem(input);
    const std::vector<Column> own = columns_of(problem.targets());
    const auto solve = [&](JointId joint) {
        Column column;
        const std::vector<PointId> domain = problem.domain_around(own[joint]);
        if (domain.empty()) {
            return column;
        }
        const Vector solved = bounded_minimum(problem.energy_of(joint, domain), task);
        for (int index = 0; index < solved.size(); ++index) {
            if (solved[index] > solver_noise) {
                column.push_back({domain[static_cast<std::size_t>(index)],
                                  static_cast<float>(solved[index] - solver_noise)});
            }
        }
        return column;
    };
    return solve_each_joint(own.size(), solve, problem.targets(), {task, 0.4F, 0.9F});
}

} // namespace

Weights bind_biharmonic(const BindInput& input, Task& task) {
    // The time grows much faster than the mesh does, and up to here it is about a second.
    constexpr PointId most_solved_whole = 6000;
    Weights weights = input.surface.size() > most_solved_whole ? bind_coarsely(input, task, solve_biharmonic)
                                                               : solve_biharmonic(input, task);
    stiffen_specks(weights, input);
    return weights;
}

} // namespace weightroom
