// The checks of how a figure was modelled: the pose of its arms, and its two sides.

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/preflight_steps.h"
#include "engine/region.h"
#include "engine/rig/symmetry.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// How many columns are filled without a break, from the spine toward one side.
int filled_beside(const Silhouette& view, int row, int spine, int side) {
    int count = 0;
    while (view.has(row, spine + side * count)) {
        ++count;
    }
    return count;
}

struct ArmReach {
    float clearance = 0; ///< How much farther out the hand is than the hip, as a share of the height.
    bool level = false;  ///< The arm runs straight out from the body, as in a T.
};

ArmReach arm_reach(const Silhouette& view, int side) {
    const int spine = view.mirror_column();
    int crotch = 0;
    while (crotch < Silhouette::cells / 2 && !view.has(crotch, spine)) {
        ++crotch;
    }
    std::vector<int> hips;
    for (int row = crotch; row <= crotch + Silhouette::row_at(0.12F); ++row) {
        hips.push_back(filled_beside(view, row, spine, side));
    }
    std::ranges::sort(hips);
    int reach = 0;
    bool level = false;
    for (int row = Silhouette::row_at(0.25F); row < Silhouette::cells; ++row) {
        const auto ends = view.span(row, row).value_or(std::array{spine, spine});
        if (const int out = 1 + (side > 0 ? ends.back() - spine : spine - ends.front()); out >= reach) {
            level = (level && out == reach) || filled_beside(view, row, spine, side) == out;
            reach = out;
        }
    }
    return {static_cast<float>(reach - hips[hips.size() / 2]) / Silhouette::cells * view.width / view.height,
            level};
}

} // namespace

PreflightResult check_arms(const PreflightSubject& subject) {
    constexpr float least_clearance = 0.12F; // Of the height: a person's arms at about 15° from hanging.
    if (!subject.stance) {
        return skipped_as_no_humanoid("Check by eye that no limb touches another.");
    }
    const Surface& standing = subject.standing;
    const Silhouette& view = subject.stance->view;
    const std::array arms{arm_reach(view, 1), arm_reach(view, -1)};
    const float clearance = std::min(arms[0].clearance, arms[1].clearance);
    const Bounds bounds = bounds_of(standing.points);
    const float hand = (bounds.high.x - bounds.low.x) / 2 - 0.05F * view.height;
    std::vector<PointId> hands;
    for (PointId point = 0; point < standing.size(); ++point) {
        const Vec3 place = standing.points[point];
        if (std::abs(place.x - bounds.centre().x) > hand && place.y > bounds.low.y + 0.25F * view.height) {
            hands.push_back(point);
        }
    }
    PreflightResult result{.vertices = vertices_of(standing, hands)};
    if (clearance >= least_clearance) {
        result.detail =
            fmt::format("It is in {} pose, with its hands {:.0f} % of its height clear of its hips.",
                        arms[0].level && arms[1].level ? "a T" : "an A", 100 * clearance);
    } else {
        result.state = CheckState::fails;
        result.detail = fmt::format(
            "A hand is only {:.0f} % of its height farther out than the hip. Model it in a T or "
            "an A pose, with the arms well out, or their weights will bleed into the body.",
            100 * std::max(clearance, 0.0F));
    }
    return result;
}

PreflightResult check_symmetry(const PreflightSubject& subject) {
    constexpr float visible_share = 0.002F; // Of the model's size: 4 mm on a person.
    constexpr float most_area_share = 0.002F;
    const Surface& surface = subject.standing;
    Symmetry symmetry = find_symmetry(surface, subject.standing_skeleton);
    if (!symmetry.found && !subject.stance) {
        return {.state = CheckState::skipped, .detail = "It has no left and right to compare."};
    }
    if (!symmetry.found) {
        static_cast<Plane&>(symmetry) = {.offset = bounds_of(surface.points).centre().x};
    }
    const TriangleTree tree(surface.points, surface.triangles);
    std::vector<PointId> unmatched;
    float area = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        area += surface.areas[point];
        if (!symmetry.point_twin[point] &&
            !tree.nearest(symmetry.reflected(surface.points[point]), visible_share * surface.extent)) {
            unmatched.push_back(point);
        }
    }
    const float share = area_of(surface, unmatched) / area;
    if (share <= most_area_share) {
        return {.detail = "Its left and right match, so markers and weights can be mirrored."};
    }
    return {.state = CheckState::warns,
            .detail = fmt::format(
                "{:.1f} % of its skin has no match on the other side. That is fine for a prop or a "
                "hairstyle, but mirrored markers and weights will not fit there.",
                100 * share),
            .vertices = vertices_of(surface, unmatched)};
}

} // namespace weightroom
