#include "exercises/drill_subject.h"

#include <algorithm>
#include <map>

#include "engine/bind/bind.h"
#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/sweep.h"
#include "engine/edit/fill.h"
#include "engine/edit/mirror.h"
#include "engine/edit/tidy.h"
#include "engine/error.h"

namespace weightroom::drill {
namespace {

/// A smaller turn shows too little. Past a right angle, good weights collapse under linear blending too.
constexpr float least_degrees = 27;
constexpr float most_degrees = 90;
/// The very end of a range is where good weights look their worst.
constexpr float range_share = 0.8F;
/// Linear blending leaves under half of a limb's thickness at this twist.
constexpr float wrung_degrees = 130;
/// Only a joint whose range has this much twist is wrung.
constexpr float free_twist_degrees = 60;

Weights tidied(Body& body, Weights weights) {
    fill_unweighted(weights, body.surface, body.skeleton);
    weld_seam_weights(weights, body.surface);
    normalize_weights(weights);
    const auto lopsided = [&] {
        return audit_weights(weights, body.surface, body.symmetry, influence_limit).asymmetric;
    };
    if (!lopsided().empty()) {
        mirror_weights(weights, body.surface, body.skeleton, body.symmetry, MirrorFrom::positive_x);
    }
    limit_influences(weights, influence_limit, body.surface, body.symmetry);
    normalize_weights(weights);
    // Where mirroring cannot make the sides agree, they are not to be compared.
    for (const VertexId vertex : lopsided()) {
        body.symmetry.point_twin[body.surface.point_of[vertex]].reset();
    }
    return weights;
}

/// Rebuilds the mesh as one island for each joint, as a texture's layout might. A point's copies are in order
/// of island, so the last of them all lie on one side of their seam.
void cut_seams(Body& body, const Weights& by_point) {
    Surface& surface = body.surface;
    const auto island_at = [&](PointId point) { return dominant_joint(by_point[point]).value_or(0); };
    const auto island_of = [&](const Triangle& corners) {
        return std::max({island_at(corners[0]), island_at(corners[1]), island_at(corners[2])});
    };
    std::vector<std::map<JointId, VertexId>> islands(surface.size());
    for (const Triangle& corners : surface.triangles) {
        for (const PointId point : corners) {
            islands[point].try_emplace(island_of(corners));
        }
    }
    Mesh mesh;
    surface.point_of.clear();
    for (PointId point = 0; point < surface.size(); ++point) {
        if (islands[point].empty()) {
            islands[point].try_emplace(0);
        }
        for (auto& [island, vertex] : islands[point]) {
            vertex = static_cast<VertexId>(mesh.positions.size());
            mesh.positions.push_back(surface.points[point]);
            mesh.normals.push_back(surface.normals[point]);
            surface.point_of.push_back(point);
        }
    }
    for (const Triangle& corners : surface.triangles) {
        const JointId island = island_of(corners);
        mesh.triangles.push_back(
            {islands[corners[0]][island], islands[corners[1]][island], islands[corners[2]][island]});
    }
    surface.copies = IndexLists::inverse_of(surface.point_of, surface.size());
    surface.box_cache = Surface::empty_cache();
    body.mesh = std::move(mesh);
}

/// Whether the turn of this joint moves some skin and leaves some still.
bool parts_the_skin(const Body& body, const Weights& by_point, JointId joint) {
    constexpr std::ptrdiff_t least_points = 8;
    const std::vector<bool> carried = carried_by(body.skeleton, joint);
    const auto moved = std::ranges::count_if(
        by_point, [&](const Influences& row) { return carried_share(row, carried) > 0.5F; });
    return moved >= least_points && std::ssize(by_point) - moved >= least_points;
}

/// Whether the turn brings out something in the model's own weights that could be taken for the answer.
bool shows_own_fault(const Subject& subject, std::span<const Finding> findings, const Turn& turn) {
    constexpr float plain_note = 2; // Times what the eye can just catch. Good rigs have fainter ones.
    const std::vector<Affine> matrices = skinning_matrices(subject.body->skeleton, pose_of(turn));
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        // A twist is skinned so that it keeps its volume.
        return !(turn.axis == Axis::twist && finding.kind == FaultKind::volume_loss) &&
               showing(finding, *subject.body, *subject.weights, matrices) >=
                   (finding.severity == Severity::fault ? 1 : plain_note);
    });
}

/// The turn as far as it can go with the weights still looking sound.
std::optional<Turn> sound_extent(const Subject& subject, std::span<const Finding> findings, Turn turn) {
    constexpr float step_degrees = 15;
    if (turn.axis == Axis::twist) {
        const bool suits =
            std::abs(turn.degrees) >= free_twist_degrees && runs_straight(subject.body->skeleton, turn.joint);
        turn.degrees = std::copysign(wrung_degrees, turn.degrees);
        return suits && !shows_own_fault(subject, findings, turn) ? std::optional(turn) : std::nullopt;
    }
    turn.degrees = std::clamp(range_share * turn.degrees, -most_degrees, most_degrees);
    while (std::abs(turn.degrees) >= least_degrees) {
        if (!shows_own_fault(subject, findings, turn)) {
            return turn;
        }
        turn.degrees -= std::copysign(step_degrees, turn.degrees);
    }
    return std::nullopt;
}

/// The fingers of a whole figure have too few edge loops to show much.
void drop_small_joints(Subject& subject) {
    constexpr float least_share = 0.2F; // Of the radius of the thickest limb that moves.
    const std::vector<float>& radii = subject.body->territory.radii;
    float thickest = 0;
    for (const Turn& turn : subject.movements) {
        thickest = std::max(thickest, radii[turn.joint]);
    }
    std::erase_if(subject.movements,
                  [&](const Turn& turn) { return radii[turn.joint] < least_share * thickest; });
}

} // namespace

bool runs_straight(const Skeleton& skeleton, JointId joint) {
    constexpr float straight_cosine = 0.85F;
    const Joint& own = skeleton[joint];
    return own.parent && skeleton[*own.parent].deforms &&
           dot(normalized(own.head - skeleton[*own.parent].head), normalized(mean_tip(own) - own.head)) >=
               straight_cosine;
}

Subject make_subject(Body body, Weights weights, Task& task) {
    if (std::ranges::all_of(weights, &Influences::empty)) {
        weights = bind_skin(body, {}, task);
    }
    weights = tidied(body, std::move(weights));
    const Weights by_point = welded_weights(body.surface, weights);
    cut_seams(body, by_point);
    Subject subject{std::make_shared<const Body>(std::move(body))};
    subject.weights = std::make_shared<const Weights>(vertex_weights(subject.body->surface, by_point));

    const Skeleton& skeleton = subject.body->skeleton;
    const std::vector<Finding> findings = diagnose(*subject.body, *subject.weights, {influence_limit}, task);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (!skeleton[joint].deforms || !skeleton[joint].parent ||
            !parts_the_skin(*subject.body, by_point, joint)) {
            continue;
        }
        for (const Turn& turn : turns_of(skeleton, joint)) {
            if (const auto movement = sound_extent(subject, findings, turn)) {
                subject.movements.push_back(*movement);
            }
        }
    }
    drop_small_joints(subject);
    if (subject.movements.empty()) {
        throw InputError(
            "No joint of this model bends its skin without a fault, so a planted one could not be told from "
            "its own. Mend it or bind it again in the Sandbox, or choose another model.");
    }
    return subject;
}

} // namespace weightroom::drill
