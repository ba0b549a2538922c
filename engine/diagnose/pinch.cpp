// A pinch is a blend so narrow that the turn has to be taken up along one line. On a fine mesh that is plain
// from the blend's width. On a coarse one every blend is an edge or two wide, so the rig is held to its own
// standard: the other side of the body, or its other joints.

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/diagnose/blend.h"
#include "engine/diagnose/detectors.h"
#include "engine/diagnose/strain.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Only skin this near to the joint makes up its ring, in radii of its limb.
constexpr float near_radii = 2.5F;

/// A right-angled turn moves skin by √2 radii, so this steepness gives `crease_strain`.
constexpr float crease_steepness = crease_strain / 1.4142F;

/// A crease runs round at least this share of the ring. Less is the end of a fold in the shape itself, as in
/// an armpit or the web of a thumb. With the other side as witness, less will do.
constexpr float least_ring_share = 0.45F;
constexpr float least_witnessed_share = 0.12F;

/// The ring is never taken to be less than this share of the whole blend, or a blend that lies mostly far
/// from its joint would be judged by one corner.
constexpr float least_near_share = 0.7F;

/// From here up, the weight changes hands all at once.
constexpr float whole_jump = 0.95F;

/// A joint that turns less than this creases nothing.
constexpr float least_degrees = 15;

/// The strain at which a bend starts to be noticed, as a share of `crease_strain`.
constexpr float visible_share = 0.5F;

/// A blend, with what is worked out from it.
struct Ring {
    Blend blend;
    float reach = 0; ///< From the joint.
    float girth = 0; ///< Of the facets within reach.
    float jump = 0;  ///< Their mean.
};

Ring ring_of(const Patient& patient, JointId joint) {
    Ring ring{blend_of(patient.body, patient.by_point, joint),
              near_radii * patient.body.territory.radii[joint]};
    std::erase_if(ring.blend.facets, [](const Facet& facet) { return facet.slope.girth == 0; });
    ring.blend.shares = {};
    for (const Facet& facet : ring.blend.facets) {
        if (facet.lever <= ring.reach) {
            ring.girth += facet.slope.girth;
            ring.jump += facet.slope.girth * facet.slope.jump;
        }
    }
    ring.jump = ring.girth > 0 ? ring.jump / ring.girth : 0;
    return ring;
}

/// The share of a turn that one row of triangles takes elsewhere on the rig.
struct Standard {
    float typical = 1;   ///< The most, at the gentler two thirds of its joints.
    float next_door = 1; ///< At the gentlest of a joint's parent and children.
};

float next_door_jump(const Patient& patient, const std::vector<Ring>& rings, JointId joint) {
    const Skeleton& skeleton = patient.body.skeleton;
    float least = 1;
    for (JointId other = 0; other < skeleton.size(); ++other) {
        if (rings[other].girth > 0 && (skeleton[other].parent == joint || skeleton[joint].parent == other)) {
            least = std::min(least, rings[other].jump);
        }
    }
    return least;
}

float typical_jump(const std::vector<Ring>& rings) {
    std::vector<float> jumps;
    for (const Ring& ring : rings) {
        if (ring.girth > 0) {
            jumps.push_back(ring.jump);
        }
    }
    std::sort(jumps.begin(), jumps.end());
    return jumps.empty() ? 1 : jumps[(jumps.size() - 1) * 2 / 3];
}

/// The wall of a plate or a cuff: all the weight changes hands just where the shape itself takes a step.
bool is_rim(const Surface& surface, const Facet& facet) {
    constexpr float least_sine = 0.5F; // The skin on both sides turns away by 30° or more.
    return facet.slope.jump >= whole_jump &&
           std::all_of(facet.corners.begin(), facet.corners.end(), [&](PointId corner) {
               return std::abs(dot(surface.normals[corner], facet.slope.uphill)) >= least_sine;
           });
}

/// Whether one row of triangles takes far more of the turn than at the rig's other joints.
bool out_of_keeping(const Slope& slope, Standard standard) {
    constexpr float least_jump = 0.65F;
    constexpr float least_excess = 0.35F;
    constexpr float least_steepness = 0.6F; // Below it the row is as wide as a good blend.
    const float usual =
        slope.jump >= whole_jump ? std::min(standard.typical, standard.next_door) : standard.typical;
    return slope.jump >= std::max(least_jump, usual + least_excess) && slope.steepness >= least_steepness;
}

/// Whether it is sharp here and plainly gentler on the other side of the body.
bool sharper_than_twin(const Patient& patient, const Blend& blend, const Facet& facet) {
    constexpr float least_jump = 0.6F;
    constexpr float least_steepness = 1.3F;
    constexpr float jump_excess = 0.25F;
    constexpr float steepness_ratio = 2.2F;
    const Slope& own = facet.slope;
    if (!patient.witnessed[blend.joint] || (own.jump < least_jump && own.steepness < least_steepness)) {
        return false;
    }
    std::array<float, 3> shares{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Influences& row = patient.mirrored[facet.corners[corner]];
        if (row.empty()) {
            return false;
        }
        shares[corner] = carried_share(row, blend.carried);
    }
    const Slope twin = slope_of(patient.body, blend.joint, facet, shares);
    return own.jump >= least_jump ? own.jump >= twin.jump + jump_excess
                                  : own.steepness >= steepness_ratio * twin.steepness;
}

struct Crease {
    Finding finding;
    float strength = 0; ///< For choosing the joint, where one line is sharp for several.
    float share = 0;    ///< Of the ring.
    bool rim = false;
};

std::optional<Crease> crease_in(const Patient& patient, const Ring& ring, Standard standard) {
    const Surface& surface = patient.body.surface;
    const float radius = patient.body.territory.radii[ring.blend.joint];
    Region sharp(surface.size());
    float whole = 0;
    float plain = 0;
    float witnessed = 0;
    float rims = 0;
    Crease crease{{.kind = FaultKind::pinch, .joint = ring.blend.joint}};
    for (const Facet& facet : ring.blend.facets) {
        const Slope& slope = facet.slope;
        const bool narrow = facet.lever <= ring.reach &&
                            (slope.steepness >= crease_steepness || out_of_keeping(slope, standard));
        const bool lopsided = sharper_than_twin(patient, ring.blend, facet);
        whole += slope.girth;
        witnessed += lopsided ? slope.girth : 0;
        (narrow && is_rim(surface, facet) ? rims : plain) += narrow ? slope.girth : 0;
        if (narrow || lopsided) {
            crease.strength += slope.girth * radius / (radius + facet.lever);
            sharp[facet.corners[0]] = sharp[facet.corners[1]] = sharp[facet.corners[2]] = true;
        }
    }
    // Where the ring is mostly open, as between the shells of a robot, a scrap of it is no crease.
    const float girth = std::max(ring.girth, radius);
    const bool fault =
        (plain >= least_ring_share * std::max(girth, least_near_share * whole) && plain > rims) ||
        witnessed >= least_witnessed_share * std::max(whole, radius);
    crease.share = std::min(std::max(plain + rims, witnessed) / girth, 1.0F);
    if (!fault && crease.share < least_ring_share / 4) {
        return std::nullopt;
    }
    crease.rim = !fault && rims > plain;
    crease.finding.severity = fault ? Severity::fault : Severity::note;
    crease.finding.points = points_of(sharp);
    return crease;
}

bool turns_enough(const Joint& joint) {
    return std::any_of(joint.motions.begin(), joint.motions.end(), [](const Motion& motion) {
        return std::max(motion.max_degrees, -motion.min_degrees) >= least_degrees;
    });
}

/// Whether the two are one line seen from two joints, or the lines that one bad edit left side by side.
bool same_crease(const Patient& patient, const Finding& kept, const Finding& other) {
    std::vector<PointId> both;
    std::set_intersection(kept.points.begin(), kept.points.end(), other.points.begin(), other.points.end(),
                          std::back_inserter(both));
    const bool twins = patient.body.symmetry.joint_twin[kept.joint] == other.joint;
    if (twins || !both.empty() || patient.kinship.steps(kept.joint, other.joint) > 1) {
        return twins ? 2 * both.size() > other.points.size() : !both.empty();
    }
    const Surface& surface = patient.body.surface;
    const Region near =
        grown(surface, region_of(surface, kept.points), patient.body.territory.radii[kept.joint] / 2);
    return touches(near, other.points);
}

std::vector<Crease> merged(const Patient& patient, std::vector<Crease> creases) {
    std::stable_sort(creases.begin(), creases.end(), [](const Crease& a, const Crease& b) {
        return std::pair(a.finding.severity, -a.strength) < std::pair(b.finding.severity, -b.strength);
    });
    std::vector<Crease> kept;
    for (Crease& crease : creases) {
        const auto same = std::find_if(kept.begin(), kept.end(), [&](const Crease& earlier) {
            return same_crease(patient, earlier.finding, crease.finding);
        });
        if (same == kept.end()) {
            kept.push_back(std::move(crease));
        } else if (same->finding.severity == crease.finding.severity) {
            std::vector<PointId> all;
            std::set_union(same->finding.points.begin(), same->finding.points.end(),
                           crease.finding.points.begin(), crease.finding.points.end(),
                           std::back_inserter(all));
            same->finding.points = std::move(all);
        }
    }
    return kept;
}

Finding describe(const Patient& patient, Crease crease) {
    constexpr float plain_squeeze = 0.9F;
    const Body& body = patient.body;
    Finding& finding = crease.finding;
    finding.rank = choose_worst_pose(finding, patient, std::array{finding.joint});
    const Damage damage =
        damage_at(body.surface, patient.weights, worst_matrices(finding, patient), finding.points);
    const std::string name = joint_in_words(body.skeleton, finding.joint);
    const std::string effect = fmt::format(
        "When it turns, edges at {} stretch to {:.1f} times their length{}{}.",
        vertices_counted(body.surface, finding.points), damage.stretch,
        damage.squeeze > plain_squeeze ? ""
                                       : fmt::format(" and shrink to {:.0f}% of it", 100 * damage.squeeze),
        damage.folded == 0
            ? ""
            : fmt::format(", and {} over", counted(damage.folded, "triangle folds", "triangles fold")));
    if (crease.rim) {
        finding.why = fmt::format(
            "The weight passes to {} all at once, along a hard edge of the shape, as at the rim of a plate. "
            "{}",
            name, effect);
        finding.fix = "Leave it if the piece is meant to be rigid. Smoothing would bend it.";
    } else {
        finding.why =
            fmt::format("The weight passes to {} across too narrow a strip, for {:.0f}% of the way round. {}",
                        name, 100 * crease.share, effect);
        finding.fix = fmt::format("Smooth around {} to widen the blend.", name);
    }
    return std::move(finding);
}

} // namespace

std::vector<Finding> find_pinches(const Patient& patient) {
    std::vector<Ring> rings(patient.body.skeleton.size());
    const float done = patient.task.share();
    tbb::parallel_for(std::size_t{0}, rings.size(), [&](std::size_t joint) {
        patient.task.report(done);
        rings[joint] = ring_of(patient, static_cast<JointId>(joint));
    });
    const float typical = typical_jump(rings);
    std::vector<Crease> creases;
    for (const Ring& ring : rings) {
        const Standard standard{typical, next_door_jump(patient, rings, ring.blend.joint)};
        if (auto crease = turns_enough(patient.body.skeleton[ring.blend.joint])
                              ? crease_in(patient, ring, standard)
                              : std::nullopt) {
            creases.push_back(std::move(*crease));
        }
    }
    std::vector<Finding> findings;
    for (Crease& crease : merged(patient, std::move(creases))) {
        findings.push_back(describe(patient, std::move(crease)));
    }
    return findings;
}

/// The strain: see `strain_at`.
Gauges pinch_gauges(const Suspect& suspect) {
    const Surface& surface = suspect.body.surface;
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site();
        for (const PointId neighbour : surface.neighbours[point]) {
            if (const float edge = distance(surface.points[point], surface.points[neighbour]); edge > 0) {
                gauges.add(lerp(surface.points[point], surface.points[neighbour], 0.5F), suspect.row(point),
                           suspect.row(neighbour), 1 / (edge * visible_share * crease_strain));
            }
        }
    }
    return gauges;
}

} // namespace weightroom
