#include "exercises/planting.h"

#include <algorithm>
#include <random>

#include "engine/diagnose/diagnose.h"
#include "engine/plant/plant.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// Fewer are hard to click.
constexpr std::size_t least_points = 6;

/// Whether a brush could get at all of it: no armour, hair or other limb lies close over any of its points.
bool in_the_open(const Surface& surface, std::span<const PointId> points) {
    constexpr float skin_depth = 1e-3F; // Shares of the model's size.
    constexpr float elbow_room = 0.1F;
    return std::ranges::none_of(points, [&](PointId point) {
        const Vec3 out = surface.normals[point];
        const auto cover = first_hit(surface.points, surface.triangles,
                                     {surface.points[point] + out * (skin_depth * surface.extent), out});
        return cover && cover->distance < elbow_room * surface.extent;
    });
}

/// Whether a beginner who sweeps the joint will see it without hunting round the back, and can then mend it.
bool fair_to_hunt(const Body& body, const Weights& weights, const Finding& finding) {
    constexpr std::size_t least_in_view = 4;
    constexpr float crease_rank = 2;     // Times what the eye can just catch.
    constexpr float stray_share = 0.05F; // Of the model's size: how far a patch is out of place.
    const bool plain = finding.kind == FaultKind::pinch
                           ? finding.rank >= crease_rank
                           : finding.rank * visible_shift(body, finding.points.front()) >=
                                     stray_share * body.surface.extent &&
                                 in_the_open(body.surface, finding.points);
    return plain && finding.points.size() >= least_points &&
           seen_of(body, weights, finding, pose_of(finding.worst), whole_view(body)).size() >= least_in_view;
}

/// What can be told without a diagnosis: whether it is wide enough to click, and not wholly round the back.
bool worth_examining(const Body& body, const PlantedFault& fault) {
    const auto in_front = std::count_if(fault.vertices.begin(), fault.vertices.end(), [&](VertexId vertex) {
        return body.surface.normals[body.surface.point_of[vertex]].z > 0;
    });
    return static_cast<std::size_t>(in_front) >= least_points;
}

} // namespace

std::optional<Planted> plant_somewhere(const Body& body, const Weights& weights,
                                       std::optional<FaultKind> kind, Seed seed, Task& task) {
    constexpr std::array kinds{FaultKind::bleed, FaultKind::unweighted, FaultKind::pinch};
    constexpr unsigned tries_for_a_kind = 150;
    const std::vector<Finding> before = diagnose(body, weights);
    std::mt19937 dice(seed);
    const auto tries = static_cast<unsigned>(tries_for_a_kind * (kind ? 1 : kinds.size()));
    for (unsigned tried = 0; tried < tries; ++tried) {
        task.report(static_cast<float>(tried) / static_cast<float>(tries));
        const FaultKind wanted =
            kind.value_or(kinds[(seed % kinds.size() + tried / tries_for_a_kind) % kinds.size()]);
        const Strength strength = wanted == FaultKind::bleed ? Strength::medium : Strength::strong;
        auto fault = plant_fault(body, weights, {wanted, strength, static_cast<std::uint32_t>(dice())});
        if (!fault) {
            tried += tries_for_a_kind - 1 - tried % tries_for_a_kind; // On to the next kind.
            continue;
        }
        if (!worth_examining(body, *fault)) {
            continue;
        }
        Weights& planted = fault->weights;
        std::vector<Finding> found = diagnose(body, planted);
        std::erase_if(found,
                      [&](const Finding& f) { return f.severity != Severity::fault || !is_new(f, before); });
        if (found.size() == 1 && found.front().kind == wanted && fair_to_hunt(body, planted, found.front())) {
            return Planted{std::move(planted), std::move(found.front())};
        }
    }
    return std::nullopt;
}

} // namespace weightroom
