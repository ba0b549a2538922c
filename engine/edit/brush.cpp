#include "engine/edit/brush.h"

#include <algorithm>

#include "engine/edit/smooth.h"

namespace weightroom {
namespace {

/// The passes that a smoothing stroke makes at full weight.
constexpr int smooth_passes = 12;

/// What a stroke leaves below this counts as nothing, so that a faint tail does not use up an influence.
constexpr float faintest_weight = 1e-3F;

float painted_weight(float weight, const Paint& paint, float coverage) {
    const float full = paint.mode == PaintMode::replace ? paint.weight
                       : paint.mode == PaintMode::scale ? weight * paint.weight
                       : paint.mode == PaintMode::add   ? weight + paint.weight
                                                        : weight - paint.weight;
    const float wanted = std::lerp(weight, full, coverage * paint.strength);
    return full == weight ? weight : wanted < faintest_weight ? 0 : std::min(wanted, 1.0F);
}

/// Raises each unlocked weight to a power from 1 to 2, which narrows every blend and keeps their total.
Influences sharpened(const Influences& row, float amount, const JointLocks& locks) {
    Influences held;
    Influences free;
    for (const Influence& influence : row) {
        (locks.contains(influence.joint) ? held : free).push_back(influence);
    }
    if (free.size() < 2) {
        return row;
    }
    const float total = weight_sum(free);
    for (Influence& influence : free) {
        influence.weight = std::pow(influence.weight / total, 1 + amount);
    }
    const float faintest = faintest_weight * weight_sum(free) / static_cast<float>(free.size());
    std::erase_if(free, [&](Influence influence) { return influence.weight < faintest; });
    add_scaled(held, free, total / weight_sum(free));
    return held;
}

void paint_all_joints(Weights& weights, const Surface& surface, const Paint& paint, const Selection& where,
                      const EditRules& rules) {
    Weights smoothed;
    if (paint.mode == PaintMode::smooth) {
        smoothed = weights;
        smooth_weights(smoothed, surface, static_cast<int>(std::ceil(paint.weight * smooth_passes)), where);
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        if (where.strength(point) * paint.weight > 0) {
            const Influences row = point_weights(surface, weights, point);
            set_point_weights(surface, weights, point,
                              paint.mode == PaintMode::smooth
                                  ? within_rules(row, point_weights(surface, smoothed, point), rules)
                                  : sharpened(row, paint.weight * where.strength(point), rules.locks));
        }
    }
}

} // namespace

std::string_view name_of(PaintMode mode) {
    constexpr std::array<std::string_view, all_paint_modes.size()> names{"add",   "subtract", "replace",
                                                                         "scale", "smooth",   "sharpen"};
    return names[static_cast<std::size_t>(mode)];
}

Hindrances paint_weights(Weights& weights, const Surface& surface, const Paint& paint, const Selection& where,
                         const EditRules& rules, const std::optional<MirroredPaint>& mirrored) {
    const bool two_joints = mirrored && mirrored->joint != paint.joint && paints_one_joint(paint.mode);
    const auto own_coverage = [&](PointId point) {
        return std::max(where.strength(point), mirrored && !two_joints ? mirrored->where.strength(point) : 0);
    };
    Hindrances hindrances;
    if (!paints_one_joint(paint.mode)) {
        std::vector<float> strengths(surface.size());
        for (PointId point = 0; point < surface.size(); ++point) {
            strengths[point] = own_coverage(point) * paint.strength;
        }
        paint_all_joints(weights, surface, paint, Selection(std::move(strengths)), rules);
        return hindrances;
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        const float own = own_coverage(point);
        const float other = two_joints ? mirrored->where.strength(point) : 0;
        if (own == 0 && other == 0) {
            continue;
        }
        Influences row = point_weights(surface, weights, point);
        std::vector<Influence> wanted;
        bool changes = false;
        for (const auto& [joint, coverage] :
             {std::pair(paint.joint, own), std::pair(two_joints ? mirrored->joint : paint.joint, other)}) {
            if (coverage > 0 && rules.locks.contains(joint)) {
                hindrances.note(Hindrance::locks, point);
            } else if (coverage > 0) {
                wanted.push_back({joint, painted_weight(weight_of(row, joint), paint, coverage)});
                changes = changes || wanted.back().weight != weight_of(row, joint);
            }
        }
        if (changes) {
            hindrances.note(set_joint_weights(row, wanted, rules), point);
            set_point_weights(surface, weights, point, row);
        }
    }
    return hindrances;
}

} // namespace weightroom
