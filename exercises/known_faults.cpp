#include "exercises/known_faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/region.h"
#include "engine/text.h"
#include "exercises/action.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// Skin is in a blend when the weaker side of the joint has this share of it.
constexpr float real_share = 0.2F;
/// Farther from the joint than this, in radii of the limb, a sound blend has less than that.
constexpr float sound_radii = 1.3F;

/// Twins that differ by this much have a sixth of their weight on other joints, which a pose shows.
constexpr float plain_difference = 0.33F;

/// A brush leaves some of a fault behind. It is mended when under this share of it is left.
constexpr float leftover_share = 0.2F;

/// What Clean takes by default.
constexpr float crumb_weight = action::Clean{}.threshold;

template <typename Test>
std::vector<PointId> those(std::vector<PointId> points, const Test& test) {
    std::erase_if(points, [&](PointId point) { return !test(point); });
    return points;
}

std::string how_many(const Body& body, std::span<const PointId> points) {
    return vertices_counted(vertices_of(body.surface, points).size());
}

bool much_of(const std::vector<PointId>& left, const std::vector<PointId>& all) {
    return static_cast<float>(left.size()) > leftover_share * static_cast<float>(all.size());
}

/// The skin of the two bones that meet at the joint.
std::vector<PointId> limb_at(const Body& body, JointId joint) {
    return those(points_of(Region(body.surface.size(), true)), [&](PointId point) {
        const JointId home = body.territory.home(point);
        return home == joint || home == body.skeleton[joint].parent;
    });
}

std::vector<PointId> blended(const Body& body, const Weights& weights, JointId joint,
                             std::vector<PointId> points) {
    const std::vector<bool> carried = carried_by(body.skeleton, joint);
    return those(std::move(points), [&](PointId point) {
        const float share = carried_share(point_weights(body.surface, weights, point), carried);
        return std::min(share, 1 - share) >= real_share;
    });
}

/// The ring of blended skin round the joint. A bleed farther down the limb is blended too, and is no part of
/// it.
std::vector<PointId> waist_at(const Body& body, const Weights& weights, JointId joint) {
    const auto patches = patches_of(
        body.surface, region_of(body.surface, blended(body, weights, joint, limb_at(body, joint))));
    return patches.empty() ? std::vector<PointId>()
                           : std::ranges::max(patches, {}, &std::vector<PointId>::size);
}

Finding wide_blend(const Body& body, const Weights& weights, JointId joint) {
    Finding finding{.kind = FaultKind::volume_loss, .joint = joint, .points = waist_at(body, weights, joint)};
    finding.why = fmt::format("The blend at {} runs far along the limb, so {} bend like a hose and go thin.",
                              body.skeleton[joint].name, how_many(body, finding.points));
    finding.fix =
        "Narrow it with a gradient, or paint the skin back to its own bone. Smoothing makes it worse.";
    return finding;
}

std::optional<Finding> wide_remains(Finding known, const Attempt& attempt, const Weights& weights) {
    const Body& body = attempt.body();
    const Joint& joint = body.skeleton[known.joint];
    const Vec3 along = normalized(mean_tip(joint) - joint.head);
    const std::vector<PointId> far = those(known.points, [&](PointId point) {
        return std::abs(dot(body.surface.points[point] - joint.head, along)) >
               sound_radii * body.territory.radii[known.joint];
    });
    if (!much_of(blended(body, weights, known.joint, far), far)) {
        return std::nullopt;
    }
    known.points = blended(body, weights, known.joint, known.points);
    known.why = fmt::format("The blend at {} is still too long.", joint.name);
    return known;
}

/// The points of the joint's limb whose weights are plainly unlike their twins'.
std::vector<PointId> misplaced(const Body& body, const Weights& weights, JointId joint) {
    return those(limb_at(body, joint), [&](PointId point) {
        return asymmetry_at(point, weights, body.surface, body.symmetry).value_or(0) >= plain_difference;
    });
}

/// Its points are on both sides, and its joint is on the side that is wrong.
Finding slid_blend(const Body& body, const Weights& weights, JointId joint) {
    Region both(body.surface.size());
    for (const PointId point : misplaced(body, weights, joint)) {
        both[point] = both[*body.symmetry.point_twin[point]] = true;
    }
    Finding finding{.kind = FaultKind::asymmetric, .joint = joint, .points = points_of(both)};
    finding.why = fmt::format(
        "The shape is the same on both sides, and on {} the weights differ plainly. Only a pose can tell "
        "which side is the good one.",
        how_many(body, finding.points));
    return finding;
}

/// Skin on either side that is nearer to what the bad side began with than to what the good side did.
std::optional<Finding> slid_remains(Finding known, const Attempt& attempt, const Weights& weights) {
    const Body& body = attempt.body();
    const auto row = [&](const Weights& from, PointId point) {
        Influences influences = point_weights(body.surface, from, point);
        normalize(influences);
        return influences;
    };
    const Weights& start = attempt.bench().starting_weights();
    const std::vector<PointId> began = misplaced(body, start, known.joint);
    std::vector<PointId> still;
    std::vector<PointId> copied;
    for (const PointId point : began) {
        const PointId twin = *body.symmetry.point_twin[point];
        const auto is_bad = [&](const Influences& now) {
            return difference(now, row(start, point)) <
                   difference(now, body.symmetry.reflected(row(start, twin)));
        };
        if (is_bad(row(weights, point))) {
            still.push_back(point);
        }
        if (is_bad(body.symmetry.reflected(row(weights, twin)))) {
            copied.push_back(twin);
        }
    }
    if (!much_of(still, began) && !much_of(copied, began)) {
        return std::nullopt;
    }
    known.points = still;
    known.points.insert(known.points.end(), copied.begin(), copied.end());
    std::ranges::sort(known.points);
    const bool doubled = much_of(copied, began);
    known.why = doubled ? "The sides agree because both now bend in the wrong place."
                        : "One side bends in the wrong place.";
    known.fix = doubled ? "Undo as far as the mirror that did it, and mirror the other way."
                        : "Pose both, and mirror from the one that bends at its joint.";
    return known;
}

Finding mush(const Attempt& attempt, const Audit& audit) {
    const Body& body = attempt.body();
    Finding finding{.kind = FaultKind::too_many_influences,
                    .points = points_under(body.surface, audit.over_limit)};
    finding.why = fmt::format("{} follow more than {} joints, and some follow {}.",
                              how_many(body, finding.points), attempt.record().limit, audit.max_influences);
    return finding;
}

/// A limit alone fills the places that it leaves with crumbs, so those count as well.
std::optional<Finding> mush_remains(Finding known, const Attempt& attempt, const Weights& weights) {
    const Body& body = attempt.body();
    const int limit = attempt.record().limit;
    const auto row = [&](PointId point) -> const Influences& {
        return weights[body.surface.copies[point].front()];
    };
    const std::vector<PointId> crumbed = those(known.points, [&](PointId point) {
        return std::ranges::any_of(row(point), [](Influence i) { return i.weight < crumb_weight; });
    });
    if (attempt.lesson().allows(Tool::clean) && much_of(crumbed, known.points)) {
        known.why =
            fmt::format("{} still carry crumbs: weights under {}.", how_many(body, crumbed), crumb_weight);
        known.fix = "Clean, then limit, then normalise.";
        return known;
    }
    known.points = those(known.points, [&](PointId point) { return std::ssize(row(point)) > limit; });
    known.why = fmt::format("More than {} influences on {}.", limit, how_many(body, known.points));
    known.fix = fmt::format("Limit to {}, then normalise.", limit);
    return known.points.empty() ? std::nullopt : std::optional(known);
}

Finding wrong_sums(const Body& body, const Weights& weights, const Audit& audit) {
    Finding finding{.kind = FaultKind::not_normalized,
                    .points = points_under(body.surface, audit.not_normalized)};
    const float sum = audit.not_normalized.empty() ? 1 : weight_sum(weights[audit.not_normalized.front()]);
    finding.why = fmt::format("The weights of {} add up to {:.2f}, and not to 1.",
                              vertices_counted(audit.not_normalized.size()), sum);
    return finding;
}

std::optional<Finding> sum_remains(Finding known, const Body& body, const Weights& weights) {
    known.points = those(known.points, [&](PointId point) {
        return std::ranges::any_of(body.surface.copies[point], [&](VertexId copy) {
            return !weights[copy].empty() && std::abs(weight_sum(weights[copy]) - 1) > sum_tolerance;
        });
    });
    known.why = fmt::format("The weights do not sum to 1 on {}.", how_many(body, known.points));
    known.fix = "Normalise.";
    return known.points.empty() ? std::nullopt : std::optional(known);
}

bool is_torn(const Body& body, const Weights& weights, PointId point, bool in_ratio) {
    const auto row = [&](VertexId copy) {
        Influences influences = weights[copy];
        if (in_ratio) {
            normalize(influences);
        }
        return influences;
    };
    const auto copies = body.surface.copies[point];
    return std::ranges::any_of(copies.subspan(1), [&](VertexId copy) {
        return difference(row(copy), row(copies.front())) > tear_tolerance;
    });
}

/// Says whether the copies disagree about their joints, or only in their sums.
Finding tear(const Body& body, const Weights& weights, std::vector<PointId> points) {
    const bool in_ratio =
        std::ranges::any_of(points, [&](PointId point) { return is_torn(body, weights, point, true); });
    Finding finding{.kind = FaultKind::torn_seam, .points = std::move(points)};
    finding.why = fmt::format("The mesh is cut there, and {} on the two edges of the cut {}.",
                              how_many(body, finding.points),
                              in_ratio ? "follow their joints by different amounts" : "have different sums");
    finding.fix = in_ratio ? "Weld gives all copies of a point the same weights." : "Normalise.";
    return finding;
}

std::optional<Finding> tear_remains(const Finding& known, const Body& body, const Weights& weights) {
    Finding left =
        tear(body, weights,
             those(known.points, [&](PointId point) { return is_torn(body, weights, point, false); }));
    left.joint = known.joint;
    left.worst = known.worst;
    return left.points.empty() ? std::nullopt : std::optional(left);
}

} // namespace

std::vector<Finding> known_faults(const Attempt& attempt, std::span<const FaultRecipe> recipes) {
    const Body& body = attempt.body();
    const Weights& weights = attempt.bench().starting_weights();
    const auto planted = [&](FaultKind kind) {
        return std::ranges::count(recipes, kind, &FaultRecipe::kind) > 0;
    };
    const Audit audit = audit_weights(weights, body.surface, body.symmetry, attempt.record().limit);
    std::vector<Finding> findings{mush(attempt, audit), wrong_sums(body, weights, audit)};
    for (std::vector<PointId>& seam :
         patches_of(body.surface, region_of(body.surface, points_under(body.surface, audit.torn_seam)))) {
        findings.push_back(tear(body, weights, std::move(seam)));
    }
    for (Finding& finding : findings) {
        finding.joint = commonest_home(body, finding.points);
    }
    for (const FaultRecipe& recipe : recipes) {
        if (recipe.kind == FaultKind::asymmetric || recipe.kind == FaultKind::volume_loss) {
            const auto describe = recipe.kind == FaultKind::asymmetric ? slid_blend : wide_blend;
            const JointId joint = find_joint(body.skeleton, recipe.joint);
            findings.push_back(describe(body, weights, joint));
            if (recipe.both_sides && is_paired(body, joint)) {
                findings.push_back(describe(body, weights, twin_or_self(body, joint)));
            }
        }
    }
    std::erase_if(findings,
                  [&](const Finding& finding) { return finding.points.empty() || !planted(finding.kind); });
    return findings;
}

std::optional<Finding> remains_of(const Finding& known, const Attempt& attempt, const Weights& weights) {
    switch (known.kind) {
        case FaultKind::volume_loss:
            return wide_remains(known, attempt, weights);
        case FaultKind::asymmetric:
            return slid_remains(known, attempt, weights);
        case FaultKind::too_many_influences:
            return mush_remains(known, attempt, weights);
        case FaultKind::not_normalized:
            return sum_remains(known, attempt.body(), weights);
        case FaultKind::torn_seam:
            return tear_remains(known, attempt.body(), weights);
        default:
            return std::nullopt;
    }
}

} // namespace weightroom
