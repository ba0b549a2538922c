// The faults that lie on a patch of skin.

#include <algorithm>

#include "engine/plant/planters.h"
#include "engine/region.h"
#include "engine/rig/kinship.h"

namespace weightroom {
namespace {

struct Patch {
    PointId centre = 0;
    JointId host = 0; ///< The joint with most weight at the centre.
    /// Each of its points, with 1 at the centre and 0 at the rim.
    std::vector<std::pair<PointId, float>> depths;
};

/// Half by area, or a face's thousands of small triangles would get every fault; half by joint, or no finger
/// would get any.
PointId draw_point(Plot& plot) {
    const Surface& surface = plot.body.surface;
    const bool anywhere = plot.dice.one_in(2);
    const auto joint = static_cast<JointId>(plot.dice.below(plot.body.skeleton.size()));
    std::vector<float> running(surface.size());
    float total = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        total += anywhere || dominant_joint(plot.by_point[point]) == joint ? surface.areas[point] : 0;
        running[point] = total;
    }
    const auto drawn = std::lower_bound(running.begin(), running.end(), plot.dice.between(0, total));
    return total > 0 ? static_cast<PointId>(std::min(drawn, running.end() - 1) - running.begin())
                     : static_cast<PointId>(plot.dice.below(surface.size()));
}

/// A ball, as an envelope or a brush that paints through makes; a disc along the skin; or a streak.
std::vector<float> distances_in_shape(Plot& plot, PointId centre, float radius) {
    const Surface& surface = plot.body.surface;
    const std::size_t shape = plot.dice.below(3);
    if (shape == 0) {
        return distances_from(surface, region_of(surface, std::array{centre}), radius);
    }
    const Vec3 way{plot.dice.between(-1, 1), plot.dice.between(-1, 1), plot.dice.between(-1, 1)};
    const Vec3 along = shape == 1 ? Vec3{} : normalized(cross(way, surface.normals[centre]));
    std::vector<float> distances;
    distances.reserve(surface.size());
    for (const Vec3 place : surface.points) {
        const Vec3 offset = place - surface.points[centre];
        distances.push_back(length(offset - along * (dot(offset, along) / 2)));
    }
    return distances;
}

std::optional<Patch> draw_patch(Plot& plot, const ByStrength& radius_shares) {
    const Surface& surface = plot.body.surface;
    const PointId centre = draw_point(plot);
    const auto host = dominant_joint(plot.by_point[centre]);
    const auto ring = surface.neighbours[centre];
    if (!host || ring.empty()) {
        return std::nullopt;
    }
    float edge = 0;
    for (const PointId next : ring) {
        edge += distance(surface.points[centre], surface.points[next]) / static_cast<float>(ring.size());
    }
    // No wider than a few of the limb under it, and on a coarse mesh wide enough to take in a neighbour.
    const float wanted =
        std::min(plot.draw(radius_shares) * surface.extent, 3 * plot.body.territory.radii[*host]);
    const float radius = std::max(wanted, std::min(1.2F * edge, 0.08F * surface.extent));
    const std::vector<float> distances = distances_in_shape(plot, centre, radius);
    Patch patch{centre, *host};
    for (PointId point = 0; point < surface.size(); ++point) {
        if (distances[point] < radius && !plot.by_point[point].empty()) {
            patch.depths.emplace_back(point, 1 - distances[point] / radius);
        }
    }
    return patch;
}

/// Shares of the model's size.
constexpr ByStrength any_radius{{{0.012F, 0.045F}, {0.012F, 0.045F}, {0.012F, 0.045F}}};
constexpr ByStrength growing_radius{{{0.004F, 0.012F}, {0.012F, 0.025F}, {0.025F, 0.05F}}};

/// The joints that have weight somewhere and next to none at the point, nearest first.
std::vector<JointId> absent_joints(const Plot& plot, PointId point) {
    constexpr float trace = 0.01F;
    const Skeleton& skeleton = plot.body.skeleton;
    std::vector<bool> used(skeleton.size());
    for (const Influences& row : plot.by_point) {
        for (const Influence& influence : row) {
            used[influence.joint] = true;
        }
    }
    const Vec3 place = plot.body.surface.points[point];
    std::vector<std::pair<float, JointId>> absent;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (used[joint] && weight_of(plot.by_point[point], joint) < trace) {
            absent.emplace_back(distance(place, nearest_on_bones(skeleton[joint], place)), joint);
        }
    }
    std::sort(absent.begin(), absent.end());
    std::vector<JointId> joints(absent.size());
    std::transform(absent.begin(), absent.end(), joints.begin(), [](auto entry) { return entry.second; });
    return joints;
}

/// A joint with no business at the patch: any at all, or one of the nearest, such as the next finger. One of
/// the host's own family counts only where its weight reaches no part of the patch.
std::optional<JointId> draw_stranger(Plot& plot, const Patch& patch) {
    constexpr int family_steps = 2;
    constexpr std::size_t nearest_few = 3;
    const Kinship kinship(plot.body.skeleton);
    const Vec3 place = plot.body.surface.points[patch.centre];
    const auto gap_to = [&](JointId joint) {
        return distance(place, nearest_on_bones(plot.body.skeleton[joint], place));
    };
    std::vector<JointId> joints = absent_joints(plot, patch.centre);
    std::erase_if(joints, [&](JointId joint) {
        // Weight from a bone that lies about as near as the host's is a matter of taste.
        const bool rival = gap_to(joint) < 1.5F * gap_to(patch.host);
        return rival || (kinship.steps(joint, patch.host) <= family_steps &&
                         std::any_of(patch.depths.begin(), patch.depths.end(), [&](auto entry) {
                             return weight_of(plot.by_point[entry.first], joint) > 0;
                         }));
    });
    if (joints.empty()) {
        return std::nullopt;
    }
    return joints[plot.dice.below(plot.dice.one_in(2) ? joints.size()
                                                      : std::min(nearest_few, joints.size()))];
}

} // namespace

std::optional<JointId> plant_bleed(Plot& plot) {
    constexpr ByStrength peaks{{{0.1F, 0.2F}, {0.25F, 0.45F}, {0.55F, 0.95F}}};
    const auto patch = draw_patch(plot, any_radius);
    const auto stranger = patch ? draw_stranger(plot, *patch) : std::nullopt;
    if (!stranger) {
        return std::nullopt;
    }
    const float peak = plot.draw(peaks);
    const std::size_t edge = plot.dice.below(3);
    for (const auto& [point, depth] : patch->depths) {
        const float falloff = std::array{1.0F, depth, smoothstep(0, 0.8F, depth)}[edge];
        if (falloff > 0) {
            plot.set(point, mixed_with(plot.by_point[point], *stranger, peak * falloff));
        }
    }
    return stranger;
}

std::optional<JointId> plant_unweighted(Plot& plot) {
    const auto patch = draw_patch(plot, growing_radius);
    if (!patch) {
        return std::nullopt;
    }
    for (const auto& entry : patch->depths) {
        plot.set(entry.first, {});
    }
    return patch->host;
}

std::optional<JointId> plant_extra_influences(Plot& plot) {
    constexpr float crumb = 0.008F; // What smoothing leaves: too little to drag the skin.
    const auto patch = draw_patch(plot, growing_radius);
    if (!patch) {
        return std::nullopt;
    }
    const std::vector<JointId> extras = absent_joints(plot, patch->centre);
    const int count = plot.order.limit + 1 + static_cast<int>(plot.order.strength);
    for (const auto& entry : patch->depths) {
        Influences row = plot.by_point[entry.first];
        for (auto extra = extras.begin(); extra != extras.end() && std::ssize(row) < count; ++extra) {
            row = mixed_with(row, *extra, crumb);
        }
        if (std::ssize(row) > plot.order.limit && row.size() > plot.by_point[entry.first].size()) {
            plot.set(entry.first, row);
        }
    }
    return patch->host;
}

std::optional<JointId> plant_bad_sums(Plot& plot) {
    constexpr ByStrength errors{{{0.01F, 0.03F}, {0.08F, 0.2F}, {0.35F, 0.7F}}};
    const auto patch = draw_patch(plot, any_radius);
    if (!patch) {
        return std::nullopt;
    }
    const float error = plot.draw(errors);
    const float sum = plot.dice.one_in(3) ? 1 + error : 1 - error;
    for (const auto& entry : patch->depths) {
        Influences row;
        add_scaled(row, plot.by_point[entry.first], sum);
        plot.set(entry.first, row);
    }
    return patch->host;
}

/// The last copy of each seam point gives some weight to the joint above, or takes it.
std::optional<JointId> plant_tear(Plot& plot) {
    constexpr ByStrength shifts{{{0.08F, 0.15F}, {0.2F, 0.35F}, {0.5F, 0.8F}}};
    const auto patch = draw_patch(plot, any_radius);
    const auto above = patch ? plot.body.skeleton[patch->host].parent : std::nullopt;
    if (!above || !plot.body.skeleton[*above].deforms) {
        return std::nullopt;
    }
    const float shift = plot.draw(shifts);
    for (const auto& entry : patch->depths) {
        const Influences& row = plot.by_point[entry.first];
        if (const auto copies = plot.body.surface.copies[entry.first]; copies.size() > 1) {
            plot.weights[copies.back()] = plot.within_limit(
                entry.first, mixed_with(row, weight_of(row, *above) < 0.5F ? *above : patch->host, shift));
        }
    }
    return patch->host;
}

} // namespace weightroom
