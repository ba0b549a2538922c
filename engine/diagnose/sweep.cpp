#include "engine/diagnose/sweep.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/diagnose/strain.h"
#include "engine/io/posing.h"
#include "engine/region.h"

namespace weightroom {
namespace {

constexpr float moments_a_second = 10;
/// Shared among the clips. Each finding is tried at every one.
constexpr std::size_t most_moments = 480;

std::vector<Affine> upright_matrices(const Model& model, Playhead playhead) {
    std::vector<Affine> matrices =
        world_skinning_matrices(model, {.clip = playhead.clip, .seconds = playhead.seconds});
    const Affine from_world = model.upright * inverse(model.placement);
    const Affine to_bind = inverse(model.upright);
    for (Affine& matrix : matrices) {
        matrix = from_world * matrix * to_bind;
    }
    return matrices;
}

} // namespace

std::vector<Turn> turns_of(const Skeleton& skeleton, JointId joint) {
    std::vector<Turn> turns;
    for (const Axis axis : all_axes) {
        const Motion& motion = skeleton[joint].motion(axis);
        for (const float degrees : {motion.max_degrees, motion.min_degrees}) {
            if (degrees != 0) {
                turns.push_back({joint, axis, degrees});
            }
        }
    }
    return turns;
}

Turn fullest_turn(const Skeleton& skeleton, JointId joint, Axis axis) {
    const Motion& motion = skeleton[joint].motion(axis);
    return {joint, axis, motion.max_degrees >= -motion.min_degrees ? motion.max_degrees : motion.min_degrees};
}

std::vector<Moment> moments_of(const Model& model) {
    std::vector<Moment> moments;
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
        const float seconds = model.clips[clip].seconds();
        const auto allowed =
            static_cast<float>(std::max<std::size_t>(2, most_moments / model.clips.size()) - 1);
        const int steps =
            static_cast<int>(std::min(std::ceil(std::max(seconds, 0.0F) * moments_a_second), allowed));
        for (int step = 0; step <= steps; ++step) {
            // In whole milliseconds, so that a time that is printed gives the same pose again.
            const float time = seconds * static_cast<float>(step) / static_cast<float>(std::max(steps, 1));
            moments.push_back({{clip, std::round(1000 * time) / 1000}});
        }
    }
    tbb::parallel_for(std::size_t{0}, moments.size(), [&](std::size_t at) {
        moments[at].matrices = upright_matrices(model, moments[at].playhead);
    });
    return moments;
}

std::vector<Affine> worst_matrices(const Finding& finding, const Skeleton& skeleton, const Model* model) {
    return finding.moment && model != nullptr ? upright_matrices(*model, *finding.moment)
                                              : skinning_matrices(skeleton, pose_of(finding.worst));
}

Damage damage_at(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                 std::span<const PointId> points) {
    const Region inside = region_of(surface, points);
    Damage damage;
    for (const Triangle& corners : surface.triangles) {
        if (!inside[corners[0]] || !inside[corners[1]] || !inside[corners[2]]) {
            continue;
        }
        const auto rest = [&](std::size_t corner) { return surface.points[corners[corner % 3]]; };
        const Vec3 out = cross(rest(1) - rest(0), rest(2) - rest(0));
        std::array<Vec3, 3> posed;
        Vec3 carried_out;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            posed[corner] = posed_point(surface, weights, matrices, corners[corner]);
            for (const Influence& influence : weights[surface.copies[corners[corner]].front()]) {
                carried_out += transform_direction(matrices[influence.joint], out) * influence.weight;
            }
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (const float edge = distance(rest(corner), rest(corner + 1)); edge > 0) {
                const float ratio = distance(posed[corner], posed[(corner + 1) % 3]) / edge;
                damage.stretch = std::max(damage.stretch, ratio);
                damage.squeeze = std::min(damage.squeeze, ratio);
            }
        }
        damage.folded += dot(cross(posed[1] - posed[0], posed[2] - posed[0]), carried_out) < 0 ? 1U : 0U;
    }
    return damage;
}

} // namespace weightroom
