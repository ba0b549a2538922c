// A bleed is weight that does not belong to its joint's one hill: an island of it, or a slope that runs on
// far too long.

#include "engine/diagnose/bleed.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/layers.h"
#include "engine/diagnose/spread.h"
#include "engine/diagnose/strain.h"

namespace weightroom {
namespace {

/// Less stray weight than this is never a bleed.
constexpr float least_weight = 0.05F;

/// A joint's weight may slope away from its own skin for this far, in radii of the thicker of its limb and
/// the limb that the weight lies on.
constexpr float slope_radii = 3.0F;

/// Nearer in, an island must stand this high.
constexpr float island_height = 0.12F;

/// Artists let a thumb pull the palm and a lip pull the cheek, so nothing within this share of the model's
/// size is far.
constexpr float least_reach_share = 0.025F;

float slope_length(const Body& body, JointId joint, JointId host) {
    return std::max(slope_radii * std::max(body.territory.radii[joint], body.territory.radii[host]),
                    least_reach_share * body.surface.extent);
}

/// For each piece, whether it moves as one. Such a plate or sword was given to its joint on purpose.
std::vector<bool> rigid_pieces(const Patient& patient) {
    constexpr float nearly_all = 0.97F;
    const Surface& surface = patient.body.surface;
    std::vector<std::optional<JointId>> owner(part_count(surface));
    std::vector<bool> rigid(owner.size(), true);
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto part = surface.part[point];
        if (const Influences& row = patient.by_point[point]; !row.empty()) {
            owner[part] = owner[part] ? owner[part] : dominant_joint(row);
            rigid[part] = rigid[part] && weight_of(row, *owner[part]) >= nearly_all;
        }
    }
    return rigid;
}

/// How much of the joint's weight at a point is out of place, by each of the two signs.
struct Stray {
    float island = 0;
    float far = 0;

    float most() const { return std::max(island, far); }
};

Stray stray_at(const Patient& patient, const Spread& spread, PointId point) {
    const JointId joint = spread.joint;
    const float weight = spread.weight[point];
    Stray stray{.island = weight - spread.held[point]};
    if (spread.gap[point] > slope_length(patient.body, joint, patient.body.territory.home(point))) {
        // A slope onto the next bone of the same limb is a wide blend, which loses volume and drags nothing.
        const bool wide_blend = 2 * stray.island < weight &&
                                patient.kinship.steps(joint, host_of(patient, std::array{point}, joint)) <= 1;
        stray.far = wide_blend ? 0 : weight;
    }
    return stray;
}

/// The point's weights without the joint's pull.
Influences row_without(const Suspect& suspect, PointId point) {
    Influences row = suspect.row(point);
    set_weight(row, suspect.joint, 0);
    return row.empty() && !suspect.row(point).empty() ? Influences{{suspect.body.territory.home(point), 1}}
                                                      : row;
}

struct Evidence {
    Stray peak;
    float unmatched = 0; ///< The most that is astray where the other side of the body has none.
    float gap = 0;       ///< From the joint's own skin to where most is astray.
};

Evidence evidence_of(const Patient& patient, const Spread& spread, std::span<const PointId> points) {
    Evidence evidence;
    float most = 0;
    for (const PointId point : points) {
        const Stray stray = stray_at(patient, spread, point);
        evidence.peak = {std::max(evidence.peak.island, stray.island),
                         std::max(evidence.peak.far, stray.far)};
        evidence.unmatched = std::max(evidence.unmatched,
                                      std::min(stray.island, unmatched_weight(patient, point, spread.joint)));
        if (std::pair(stray.most(), spread.gap[point]) > std::pair(most, evidence.gap)) {
            most = stray.most();
            evidence.gap = spread.gap[point];
        }
    }
    return evidence;
}

/// A stray vertex or two that no pose shows is a slip, and not a fault.
bool matters(const Finding& bleed) {
    return bleed.rank >= 1 || bleed.points.size() >= 3;
}

bool is_fault(const Patient& patient, const Finding& finding, const Evidence& evidence) {
    constexpr float tall_island = 0.3F;
    const Body& body = patient.body;
    const std::vector<float>& radii = body.territory.radii;
    const JointId host = host_of(patient, finding.points, finding.joint);
    const bool family = patient.kinship.steps(finding.joint, host) <= 1;
    const bool off_its_skin = evidence.gap >= radii[finding.joint];
    const bool far_off = evidence.gap >= std::max(radii[host], least_reach_share * body.surface.extent);
    if (evidence.unmatched >= witnessed_weight && (off_its_skin || !family)) {
        return matters(finding);
    }
    const bool island = off_its_skin && evidence.peak.island >= island_height &&
                        (far_off || (!family && evidence.peak.island >= tall_island));
    return finding.rank >= 1 && (island || evidence.peak.far >= least_weight);
}

std::optional<Finding> judge(const Patient& patient, const Spread& spread, std::vector<PointId> points) {
    const Evidence evidence = evidence_of(patient, spread, points);
    if (evidence.peak.most() < least_weight) {
        return std::nullopt;
    }
    // The fringe joined the patch up, and is too faint to be named with it.
    std::erase_if(points, [&](PointId point) {
        const Stray stray = stray_at(patient, spread, point);
        return stray.far < least_weight &&
               stray.island < std::clamp(evidence.peak.island / 2, least_weight, island_height);
    });
    Finding finding = describe_bleed(patient, spread.joint, std::move(points));
    finding.severity = is_fault(patient, finding, evidence) ? Severity::fault : Severity::note;
    const bool worth_a_note = finding.rank >= 1 && evidence.peak.most() >= island_height;
    return finding.severity == Severity::fault || worth_a_note ? std::optional(finding) : std::nullopt;
}

/// Where a limb bleeds as a whole, each of its joints is astray on the same skin. The worst stands for them
/// all, and names the others.
std::vector<Finding> one_for_each_place(const Patient& patient, std::vector<Finding> findings) {
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return std::pair(a.severity, -a.rank) < std::pair(b.severity, -b.rank);
    });
    std::vector<Finding> kept;
    for (Finding& finding : findings) {
        const auto same = std::find_if(kept.begin(), kept.end(), [&](const Finding& worse) {
            return std::includes(worse.points.begin(), worse.points.end(), finding.points.begin(),
                                 finding.points.end()) &&
                   2 * finding.points.size() > worse.points.size();
        });
        if (same == kept.end()) {
            kept.push_back(std::move(finding));
        } else if (finding.severity == Severity::fault) {
            same->fix += fmt::format(" Then {}.", joint_in_words(patient.body.skeleton, finding.joint));
        }
    }
    return kept;
}

} // namespace

JointId host_of(const Patient& patient, std::span<const PointId> points, JointId joint) {
    Influences hosts;
    for (const PointId point : points) {
        add_scaled(hosts, patient.by_point[point], weight_of(patient.by_point[point], joint));
    }
    set_weight(hosts, joint, 0);
    return dominant_joint(hosts).value_or(commonest_home(patient.body, points));
}

float unmatched_weight(const Patient& patient, PointId point, JointId joint) {
    constexpr float next_to_none = 0.2F; // Of this side's.
    const float own = weight_of(patient.by_point[point], joint);
    const float twin = weight_of(patient.mirrored[point], joint);
    return patient.witnessed[joint] && !patient.mirrored[point].empty() && twin <= next_to_none * own
               ? own - twin
               : 0;
}

Finding describe_bleed(const Patient& patient, JointId joint, std::vector<PointId> points) {
    const Body& body = patient.body;
    Finding finding{.kind = FaultKind::bleed, .joint = joint, .points = std::move(points)};
    const JointId host = host_of(patient, finding.points, joint);
    finding.rank = choose_worst_pose(finding, patient, patient.kinship.between(joint, host));
    const std::vector<Affine> matrices = worst_matrices(finding, patient);
    const Suspect suspect{body, patient.weights, joint};
    float peak = 0;
    float drag = 0;
    for (const PointId point : finding.points) {
        peak = std::max(peak, weight_of(patient.by_point[point], joint));
        const Vec3 place = body.surface.points[point];
        drag = std::max(drag, distance(posed_place(place, suspect.row(point), matrices),
                                       posed_place(place, row_without(suspect, point), matrices)));
    }
    const std::string name = joint_in_words(body.skeleton, joint);
    finding.why = fmt::format(
        "On {} over {}, up to {:.0f}% of the weight is on {}, which drags that skin out of place by {}.",
        vertices_counted(body.surface, finding.points), joint_in_words(body.skeleton, host), 100 * peak, name,
        length_in_words(body.surface, drag));
    finding.fix = fmt::format("Paint {} off it with Subtract.", name);
    return finding;
}

std::vector<Finding> find_bleeds(const Patient& patient) {
    const Body& body = patient.body;
    const Surface& surface = body.surface;
    const std::vector<bool> rigid = rigid_pieces(patient);
    const IndexLists neighbours = layered_neighbours(body, patient.kinship);
    const std::vector<float>& radii = body.territory.radii;
    const auto thickest = static_cast<JointId>(std::max_element(radii.begin(), radii.end()) - radii.begin());
    return one_for_each_place(
        patient, for_each_joint(patient, [&](JointId joint) {
            const Spread spread = spread_of(body, patient.by_point, neighbours, joint,
                                            1.01F * slope_length(body, joint, thickest));
            Region astray(surface.size());
            for (PointId point = 0; point < spread.weight.size(); ++point) {
                astray[point] = spread.weight[point] >= fringe_weight && !rigid[surface.part[point]] &&
                                stray_at(patient, spread, point).most() >= fringe_weight;
            }
            std::vector<Finding> findings;
            for (auto& patch : clusters_of(surface, astray)) {
                if (auto finding = judge(patient, spread, std::move(patch))) {
                    findings.push_back(std::move(*finding));
                }
            }
            return findings;
        }));
}

/// From where the skin would be without the joint's pull, to where it is.
Gauges bleed_gauges(const Suspect& suspect) {
    const Surface& surface = suspect.body.surface;
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site(surface.normals[point]);
        gauges.add(surface.points[point], row_without(suspect, point), suspect.row(point),
                   1 / visible_shift(suspect.body, point));
    }
    return gauges;
}

} // namespace weightroom
