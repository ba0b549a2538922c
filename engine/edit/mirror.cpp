#include "engine/edit/mirror.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/rig/counterparts.h"
#include "engine/rig/triangle_tree.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Swaps joints for their twins, and remembers those that had none.
class JointSwap {
public:
    JointSwap(const Skeleton& skeleton, const Symmetry& symmetry)
        : symmetry_(symmetry), image_(skeleton.size()) {
        for (const JointId joint : parents_first(skeleton)) {
            const std::optional<JointId> parent = skeleton[joint].parent;
            image_[joint] = symmetry.joint_twin[joint].value_or(parent ? image_[*parent] : joint);
        }
    }

    Influences operator()(const Influences& row) {
        Influences result;
        for (const Influence& influence : row) {
            add_scaled(result, {{image_[influence.joint], influence.weight}}, 1);
            if (!symmetry_.joint_twin[influence.joint]) {
                lone_.insert(influence.joint);
            }
        }
        return result;
    }

    std::vector<JointId> lone_joints() const { return {lone_.begin(), lone_.end()}; }

private:
    const Symmetry& symmetry_;
    std::vector<JointId> image_;
    std::set<JointId> lone_;
};

Influences evened(const Influences& row, const Symmetry& symmetry, const JointLocks& locks) {
    Influences even = row;
    for (const Influence& influence : row) {
        const JointId twin = symmetry.joint_twin[influence.joint].value_or(influence.joint);
        if (!locks.contains(influence.joint) && !locks.contains(twin)) {
            const float mean = (influence.weight + weight_of(row, twin)) / 2;
            set_weight(even, influence.joint, mean);
            set_weight(even, twin, mean);
        }
    }
    return even;
}

/// The hit with no share on a corner that is about to be overwritten. Nothing if that leaves none.
std::optional<Hit> without_targets(Hit hit, const Region& targets) {
    float kept = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        hit.shares[corner] = targets[hit.corners[corner]] ? 0 : hit.shares[corner];
        kept += hit.shares[corner];
    }
    for (float& share : hit.shares) {
        share = kept > 0 ? share / kept : 0;
    }
    return kept > 0 ? std::optional(hit) : std::nullopt;
}

} // namespace

std::string_view name_of(MirrorFrom side) {
    return side == MirrorFrom::positive_x ? "+x" : "-x";
}

std::string_view title_of(MirrorFrom side) {
    return side == MirrorFrom::positive_x ? "Mirror left to right" : "Mirror right to left";
}

MirrorReport mirror_weights(Weights& weights, const Surface& surface, const Skeleton& skeleton,
                            const Symmetry& symmetry, MirrorFrom from, const EditRules& rules) {
    const auto rank = [&](PointId point) {
        return std::pair(
            symmetry.side(surface.points[point]) * (from == MirrorFrom::positive_x ? 1.0F : -1.0F), point);
    };
    Weights by_point = welded_weights(surface, weights);
    Region targets(surface.size());
    Region twinless(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const std::optional<PointId> twin = symmetry.point_twin[point];
        if (on_centre_line(surface, symmetry, point)) {
            by_point[point] = evened(by_point[point], symmetry, rules.locks);
            set_point_weights(surface, weights, point, by_point[point]);
        } else {
            targets[point] = twin ? rank(point) < rank(*twin) : rank(point).first < 0;
            twinless[point] = targets[point] && !twin;
        }
    }
    const std::vector<std::optional<Hit>> images = counterparts(surface, symmetry, twinless);
    JointSwap swapped(skeleton, symmetry);
    const auto copy_to = [&](PointId point, const Influences& row) {
        set_point_weights(surface, weights, point, within_rules(by_point[point], swapped(row), rules));
    };
    MirrorReport report;
    for (const PointId point : points_of(targets)) {
        if (const std::optional<PointId> twin = symmetry.point_twin[point]) {
            copy_to(point, by_point[*twin]);
        } else if (const auto image =
                       images[point] ? without_targets(*images[point], targets) : std::nullopt) {
            copy_to(point, weights_at(by_point, *image));
        } else {
            report.unpaired.push_back(point);
        }
    }
    report.lone_joints = swapped.lone_joints();
    return report;
}

std::string report_text(const MirrorReport& report, const Surface& surface, const Skeleton& skeleton) {
    std::string text;
    if (!report.unpaired.empty()) {
        text += fmt::format(" {} had no twin to copy from.",
                            vertices_counted(vertices_of(surface, report.unpaired).size()));
    }
    if (!report.lone_joints.empty()) {
        std::vector<std::string> names(report.lone_joints.size());
        std::transform(report.lone_joints.begin(), report.lone_joints.end(), names.begin(),
                       [&](JointId joint) { return skeleton[joint].name; });
        text +=
            fmt::format(" No twin was found for {}, so the joint above took that weight.", some_of(names));
    }
    return text;
}

} // namespace weightroom
