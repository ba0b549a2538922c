// The faults that reshape the blend at a joint.

#include <algorithm>

#include "engine/plant/planters.h"
#include "engine/region.h"

namespace weightroom {
namespace {

/// Fewer points than this are no loop round a limb.
constexpr std::size_t least_loop = 4;

/// Where the weight passes from the rest of the body to a joint and all that it carries.
struct DrawnBlend {
    JointId joint = 0;
    std::vector<bool> carried;
    std::vector<float> shares;   ///< For each point.
    std::vector<PointId> middle; ///< The points that both sides have a real part in.
    float radius = 0;            ///< Their mean distance from the joint.
};

/// Nothing unless the joint bends, and its blend has edge loops inside it to work with.
std::optional<DrawnBlend> draw_blend(Plot& plot) {
    constexpr float least_degrees = 20;
    constexpr float real_part = 0.25F;
    const Skeleton& skeleton = plot.body.skeleton;
    const auto joint = static_cast<JointId>(plot.dice.below(skeleton.size()));
    const Motion& bend = skeleton[joint].motion(Axis::bend);
    if (!skeleton[joint].parent || std::max(bend.max_degrees, -bend.min_degrees) < least_degrees) {
        return std::nullopt;
    }
    DrawnBlend blend{joint, carried_by(skeleton, joint)};
    std::size_t followers = 0;
    for (PointId point = 0; point < plot.by_point.size(); ++point) {
        const float share = carried_share(plot.by_point[point], blend.carried);
        blend.shares.push_back(share);
        followers += share > 1 - real_part ? 1U : 0U;
        if (share > real_part && share < 1 - real_part) {
            blend.middle.push_back(point);
            blend.radius += distance(plot.body.surface.points[point], skeleton[joint].head);
        }
    }
    if (blend.middle.size() < least_loop || followers < least_loop) {
        return std::nullopt;
    }
    blend.radius /= static_cast<float>(blend.middle.size());
    return blend;
}

/// How much a row must differ to count toward a fault that reshapes a blend, and toward one that slides it.
constexpr float reshaped_change = 0.4F;
constexpr float slid_change = 0.22F;

using Rows = std::vector<std::pair<PointId, Influences>>;

/// Writes the rows, if a loop's worth of them differ from the sound ones by this much in all.
std::optional<JointId> commit(Plot& plot, const DrawnBlend& blend, const Rows& rows, float least_change) {
    constexpr float rounding = 1e-4F;
    const auto change = [&](const auto& entry) {
        return difference(entry.second, plot.by_point[entry.first]);
    };
    const auto changed = std::count_if(rows.begin(), rows.end(),
                                       [&](const auto& entry) { return change(entry) >= least_change; });
    if (static_cast<std::size_t>(changed) < least_loop) {
        return std::nullopt;
    }
    for (const auto& entry : rows) {
        if (change(entry) > rounding) {
            plot.set(entry.first, plot.within_limit(entry.first, entry.second));
        }
    }
    return blend.joint;
}

/// Every weight raised to a power, so that the strongest takes over.
Influences sharpened(const Influences& row, float power) {
    const float most = weight_of(row, *dominant_joint(row));
    Influences result;
    for (const Influence& influence : row) {
        const float weight = std::pow(influence.weight / most, power);
        set_weight(result, influence.joint, weight < 1e-3F ? 0 : weight);
    }
    normalize(result);
    return result;
}

} // namespace

std::optional<JointId> plant_crease(Plot& plot) {
    // How many times steeper the middle of the blend becomes. The strong ones snap to 0 and 1.
    constexpr ByStrength gains{{{3, 4.5F}, {6, 10}, {200, 400}}};
    const auto blend = draw_blend(plot);
    if (!blend) {
        return std::nullopt;
    }
    const Surface& surface = plot.body.surface;
    const Vec3 head = plot.body.skeleton[blend->joint].head;
    const float gain = plot.draw(gains);
    const float middle = plot.dice.between(0.42F, 0.58F);
    const bool all_joints = plot.dice.one_in(3);
    const float reach = blend->radius * plot.dice.between(1.8F, 3);
    const Vec3 side = surface.points[blend->middle[plot.dice.below(blend->middle.size())]] - head;
    const float least_cosine = plot.dice.one_in(3) ? plot.dice.between(-0.6F, 0) : -2;
    Rows rows;
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 arm = surface.points[point] - head;
        const float share = blend->shares[point];
        if (share > 0 && share < 1 && length(arm) < reach &&
            dot(normalized(arm), normalized(side)) > least_cosine) {
            const Influences& row = plot.by_point[point];
            const float steep = std::clamp(0.5F + (share - middle) * gain, 0.0F, 1.0F);
            rows.emplace_back(
                point, all_joints ? sharpened(row, gain) : with_carried_share(row, blend->carried, steep));
        }
    }
    return commit(plot, *blend, rows, reshaped_change);
}

std::optional<JointId> plant_wide_blend(Plot& plot) {
    constexpr ByStrength half_widths{{{2.5F, 3}, {3.2F, 4}, {4.5F, 6}}}; // In radii of the limb.
    const auto blend = draw_blend(plot);
    if (!blend) {
        return std::nullopt;
    }
    const Body& body = plot.body;
    const Joint& joint = body.skeleton[blend->joint];
    const float radius = body.territory.radii[blend->joint];
    // It takes a long bone on either side, and stays on those two: any farther would be a bleed.
    const float bone = std::min(distance(joint.head, mean_tip(joint)),
                                distance(joint.head, body.skeleton[*joint.parent].head));
    if (!body.skeleton[*joint.parent].deforms || bone < half_widths[0][0] * radius) {
        return std::nullopt;
    }
    const float half_width = std::min(plot.draw(half_widths) * radius, bone);
    Region waist(body.surface.size());
    for (const PointId point : blend->middle) {
        waist[point] = true;
    }
    const std::vector<float> away = distances_from(body.surface, waist, half_width);
    Rows rows;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const float share = blend->shares[point];
        const float minority = 0.5F * (1 - away[point] / half_width);
        const float lacking = minority - std::min(share, 1 - share);
        if (lacking > 0 && !plot.by_point[point].empty()) {
            const float mix = lacking / std::max(share, 1 - share);
            rows.emplace_back(
                point, mixed_with(plot.by_point[point], share < 0.5F ? blend->joint : *joint.parent, mix));
        }
    }
    return commit(plot, *blend, rows, reshaped_change);
}

/// Slides the blend along the limb on one side of the body, and leaves it as wide as it was.
std::optional<JointId> plant_lopsided_blend(Plot& plot) {
    // What the middle of the blend gains or loses. More would make one end of it a crease.
    constexpr ByStrength shifts{{{0.12F, 0.15F}, {0.16F, 0.2F}, {0.21F, 0.25F}}};
    const auto blend = draw_blend(plot);
    const Symmetry& symmetry = plot.body.symmetry;
    if (!blend || symmetry.joint_twin[blend->joint].value_or(blend->joint) == blend->joint) {
        return std::nullopt;
    }
    const float drawn = plot.draw(shifts);
    const float shift = plot.dice.one_in(2) ? drawn : -drawn;
    Rows rows;
    for (PointId point = 0; point < plot.by_point.size(); ++point) {
        const float share = blend->shares[point];
        if (share > 0 && share < 1 && symmetry.point_twin[point].value_or(point) != point) {
            rows.emplace_back(point, with_carried_share(plot.by_point[point], blend->carried,
                                                        share + 4 * shift * share * (1 - share)));
        }
    }
    return commit(plot, *blend, rows, slid_change);
}

} // namespace weightroom
