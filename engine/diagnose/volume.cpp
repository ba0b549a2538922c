// Linear blending averages places, so a limb goes thin wherever two bones that have turned apart share it.
// Every blend does that a little. It is a fault when the blend runs far along the limb, or when the file's
// own clips twist a joint until next to nothing is left.

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/blend.h"
#include "engine/diagnose/detectors.h"

namespace weightroom {
namespace {

/// A limb looks thin once it has lost this share of its thickness.
constexpr float visible_loss = 0.2F;

/// A twist that leaves less of the thickness than this is a candy wrapper. At even weights that takes 120°.
constexpr float wrapper_thickness = 0.5F;

/// A blend is too wide from this many radii of its limb, end to end. Sound ones take two to three.
constexpr float slack_radii = 4;

/// Or from this many, if that is so many times as wide as on the other side of the body.
constexpr float lopsided_radii = 3.5F;
constexpr float lopsided_ratio = 1.5F;

/// A blend that makes less of a ring ends in the gaps between shells, and has no width to measure.
constexpr float least_blend_ring_share = 0.7F;

/// Joints that bend less, such as those of a spine or a face, are rightly blended far and wide.
constexpr float least_bend_degrees = 50;

/// Where one row of triangles takes more of the turn than this, the blend has no loops to spare.
constexpr float coarse_jump = 0.35F;

float determinant(const Affine& matrix) {
    return dot(matrix.x, cross(matrix.y, matrix.z));
}

/// The share of its thickness that the limb keeps at skin with these weights. A clip that scales its joints
/// loses nothing.
float thickness_kept(const Influences& row, std::span<const Affine> matrices) {
    Affine blended{{}, {}, {}, {}};
    float scale = 0;
    for (const Influence& influence : row) {
        const Affine& matrix = matrices[influence.joint];
        blended = {blended.x + matrix.x * influence.weight,
                   blended.y + matrix.y * influence.weight,
                   blended.z + matrix.z * influence.weight,
                   {}};
        scale += std::cbrt(determinant(matrix)) * influence.weight;
    }
    return scale > 0 ? std::sqrt(std::clamp(determinant(blended) / (scale * scale * scale), 0.0F, 1.0F)) : 1;
}

/// The skin that both sides have a real part in.
struct Waist {
    std::vector<PointId> points;
    std::vector<PointId> middle; ///< Those that are nearest to even.
    float radius = 0;
    float girth = 0;
    float jump = 0;
};

Waist waist_of(const Body& body, const Blend& blend) {
    constexpr float real_part = 0.1F;
    constexpr float near_even = 0.35F;
    const Joint& joint = body.skeleton[blend.joint];
    Waist waist;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const float minority = std::min(blend.shares[point], 1 - blend.shares[point]);
        if (minority >= real_part) {
            waist.points.push_back(point);
        }
        if (minority >= near_even) {
            waist.middle.push_back(point);
        }
    }
    for (const Facet& facet : blend.facets) {
        const Vec3 arm = body.surface.points[facet.corners[0]] - joint.head;
        waist.girth += facet.slope.girth;
        waist.jump += facet.slope.girth * facet.slope.jump;
        waist.radius += facet.slope.girth * length(cross(arm, joint.motion(Axis::twist).axis));
    }
    if (waist.girth > 0) {
        waist.jump /= waist.girth;
        waist.radius /= waist.girth;
    }
    return waist;
}

/// The volume that the posed skin no longer holds. Skin that turns whole about the joint keeps its cone from
/// there, so only the blend is skinned, and the mesh need not be closed.
float volume_lost(const Body& body, const Blend& blend, const Turn& turn) {
    const Joint& joint = body.skeleton[blend.joint];
    const Quat rotation = turn_about(joint.motion(turn.axis).axis, turn.degrees);
    double lost = 0;
    for (const Facet& facet : blend.facets) {
        std::array<Vec3, 3> rest;
        std::array<Vec3, 3> posed;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            rest[corner] = body.surface.points[facet.corners[corner]] - joint.head;
            posed[corner] =
                lerp(rest[corner], rotate(rotation, rest[corner]), blend.shares[facet.corners[corner]]);
        }
        lost += (dot(rest[0], cross(rest[1], rest[2])) - dot(posed[0], cross(posed[1], posed[2]))) / 6;
    }
    return static_cast<float>(lost);
}

/// How far the joint is turned about its own bone, against the joint above it.
float twist_degrees(const Skeleton& skeleton, JointId joint, std::span<const Affine> matrices) {
    const Affine own = inverse(matrices[*skeleton[joint].parent]) * matrices[joint];
    const Vec3 bone = skeleton[joint].motion(Axis::twist).axis;
    const Vec3 x = normalized(own.x);
    const Vec3 y = normalized(own.y);
    const Vec3 z = normalized(own.z);
    // In proportion to the rotation's quaternion: its part along the bone, and its real part.
    const float along = dot(Vec3{y.z - z.y, z.x - x.z, x.y - y.x}, bone);
    return 2 * to_degrees(std::atan2(std::abs(along), std::max(1 + x.x + y.y + z.z, 0.0F)));
}

float thickness_at(const Patient& patient, const Waist& waist, std::span<const Affine> matrices) {
    float total = 0;
    for (const PointId point : waist.middle) {
        total += thickness_kept(patient.by_point[point], matrices);
    }
    return total / static_cast<float>(waist.middle.size());
}

bool creased(const Patient& patient, JointId joint) {
    return std::any_of(patient.found.begin(), patient.found.end(), [&](const Finding& earlier) {
        return earlier.kind == FaultKind::pinch && earlier.joint == joint &&
               earlier.severity == Severity::fault;
    });
}

/// The area of the even blend that would lose as much as these shares do.
template <typename Share>
float blended_area(const Surface& surface, const Blend& blend, const Share& share_at) {
    float area = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        const float share = blend.shares[point] > 0 && blend.shares[point] < 1 ? share_at(point) : 0;
        area += 6 * share * (1 - share) * surface.areas[point];
    }
    return area;
}

std::optional<Finding> slack_blend(const Patient& patient, const Blend& blend, const Waist& waist) {
    const Body& body = patient.body;
    const Turn turn = fullest_turn(body.skeleton, blend.joint, Axis::bend);
    const float area = blended_area(body.surface, blend, [&](PointId point) { return blend.shares[point]; });
    const float twin_area = blended_area(body.surface, blend, [&](PointId point) {
        return patient.mirrored[point].empty() ? blend.shares[point]
                                               : carried_share(patient.mirrored[point], blend.carried);
    });
    const float radii = area / waist.girth / waist.radius;
    const bool slack =
        radii >= slack_radii && waist.jump <= coarse_jump && std::abs(turn.degrees) >= least_bend_degrees;
    // Beside a crease, any blend looks wide.
    const bool twin_creased = creased(patient, body.symmetry.joint_twin[blend.joint].value_or(blend.joint));
    const bool lopsided =
        radii >= (twin_creased ? slack_radii : lopsided_radii) && area >= lopsided_ratio * twin_area;
    const bool whole_ring = waist.girth >= least_blend_ring_share * 2 * pi * waist.radius;
    if (turn.degrees == 0 || !whole_ring || !(slack || lopsided)) {
        return std::nullopt;
    }
    // Both ways, since skin that lies to one side of the joint gains in one what it loses in the other.
    const float lost = std::abs(volume_lost(body, blend, {blend.joint, Axis::bend, 90}) +
                                volume_lost(body, blend, {blend.joint, Axis::bend, -90})) /
                       2;
    Finding finding{
        .kind = FaultKind::volume_loss, .joint = blend.joint, .points = waist.points, .worst = turn};
    const std::string name = joint_in_words(body.skeleton, blend.joint);
    finding.rank = showing(finding, body, patient.weights, skinning_matrices(body.skeleton, pose_of(turn)));
    finding.why = fmt::format(
        "The blend at {} is {:.1f} times as long as the limb is thick, so {} sag when it bends. At 90° it "
        "loses the bulk of a piece {:.1f} times as long as it is thick.",
        name, radii / 2, vertices_counted(body.surface, finding.points),
        lost / (2 * pi * std::pow(waist.radius, 3.0F)));
    finding.fix = fmt::format(
        "Sharpen around {}, or paint the skin away from the joint back to its own bone. Smoothing makes it "
        "worse.",
        name);
    return finding;
}

std::optional<Finding> candy_wrapper(const Patient& patient, JointId joint, const Waist& waist) {
    const Skeleton& skeleton = patient.body.skeleton;
    Finding finding{.kind = FaultKind::volume_loss, .joint = joint, .points = waist.points};
    finding.worst = fullest_turn(skeleton, joint, Axis::twist);
    float degrees = std::abs(finding.worst.degrees);
    for (const Moment& moment : patient.moments) {
        if (const float played = twist_degrees(skeleton, joint, moment.matrices); played > degrees) {
            degrees = played;
            finding.moment = moment.playhead;
        }
    }
    if (std::cos(to_radians(degrees) / 2) > 1 - visible_loss) {
        return std::nullopt;
    }
    const float kept = thickness_at(patient, waist, worst_matrices(finding, patient));
    if (kept > 1 - visible_loss) {
        return std::nullopt;
    }
    // A bend on top of the twist thins the joint too, and that is no candy wrapper.
    finding.severity = std::max(kept, std::cos(to_radians(degrees) / 2)) < wrapper_thickness ? Severity::fault
                                                                                             : Severity::note;
    finding.rank = (1 - kept) / visible_loss;
    finding.why = fmt::format(
        "When {} twists by {:.0f}°, the limb keeps {:.0f}% of its thickness there, like a candy wrapper. "
        "Linear blending does that wherever two bones share the skin.",
        joint_in_words(skeleton, joint), degrees, 100 * kept);
    finding.fix =
        "Spread the turn over twist bones, or skin with dual quaternions. Smoothing cannot bring the volume "
        "back.";
    return finding;
}

} // namespace

std::vector<Finding> find_volume_loss(const Patient& patient) {
    constexpr std::size_t least_loop = 4;
    return for_each_joint(patient, [&](JointId joint) -> std::vector<Finding> {
        if (creased(patient, joint) || !patient.body.skeleton[joint].parent) {
            return {};
        }
        const Blend blend = blend_of(patient.body, patient.by_point, joint);
        const Waist waist = waist_of(patient.body, blend);
        if (waist.middle.size() < least_loop || waist.radius <= 0) {
            return {};
        }
        auto finding = slack_blend(patient, blend, waist);
        finding = finding ? finding : candy_wrapper(patient, joint, waist);
        return finding ? std::vector{*finding} : std::vector<Finding>();
    });
}

float volume_showing(const Suspect& suspect, std::span<const Affine> matrices) {
    float least = 1;
    for (const PointId point : suspect.points) {
        least = std::min(least, thickness_kept(suspect.row(point), matrices));
    }
    constexpr float rounding = 1e-3F;
    return least > 1 - rounding ? 0 : (1 - least) / visible_loss;
}

} // namespace weightroom
