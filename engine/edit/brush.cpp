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
    drop_if(free, [&](Influence influence) { return influence.weight < faintest; });
    add_scaled(held, free, total / weight_sum(free));
    return held;
}

void paint_all_joints(Weights& weights, const Surface& surface, const Paint& paint, const Selection& where,
                      const EditRules& rules) {
    Weights smoothed = weights.sharing();
    if (paint.mode == PaintMode::smooth) {
        smooth_weights(smoothed, surface, static_cast<int>(std::ceil(paint.weight * smooth_passes)), where);
    }
    for (const auto [point, coverage] : where.entries(surface)) {
        if (coverage * paint.weight > 0) {
            const Influences row = point_weights(surface, weights, point);
            set_point_weights(surface, weights, point,
                              paint.mode == PaintMode::smooth
                                  ? within_rules(row, point_weights(surface, smoothed, point), rules)
                                  : sharpened(row, paint.weight * coverage, rules.locks));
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
    std::vector<Selection::Entry> covered =
        mirrored ? joined(surface, where, mirrored->where).entries(surface) : where.entries(surface);
    Hindrances hindrances;
    if (!paints_one_joint(paint.mode)) {
        for (Selection::Entry& entry : covered) {
            entry.strength *= paint.strength;
        }
        paint_all_joints(weights, surface, paint, Selection::of(std::move(covered)), rules);
        return hindrances;
    }
    for (const auto [point, either] : covered) {
        const float own = two_joints ? where.strength(point) : either;
        const float other = two_joints ? mirrored->where.strength(point) : 0;
        Influences row = point_weights(surface, weights, point);
        absl::InlinedVector<Influence, 2> wanted;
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
