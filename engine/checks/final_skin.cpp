// The final check's items about the skin.

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/final_steps.h"
#include "engine/checks/preflight.h"
#include "engine/diagnose/audit.h"
#include "engine/diagnose/shape.h"
#include "engine/diagnose/sweep.h"
#include "engine/text.h"

namespace weightroom {
namespace {

bool is_big_joint(BodyPart part) {
    return part == BodyPart::shoulder || part == BodyPart::elbow || part == BodyPart::hip ||
           part == BodyPart::knee;
}

/// The shoulder, elbow, hip or knee whose item answers for the fault. Nothing for one that `weights` does.
std::optional<JointId> big_joint_of(const RigUnderTest& test, const Finding& fault) {
    const bool of_a_blend = fault.kind == FaultKind::pinch || fault.kind == FaultKind::volume_loss ||
                            fault.kind == FaultKind::bleed;
    return of_a_blend && is_big_joint(test.anatomy.parts[fault.joint]) ? std::optional(fault.joint)
                                                                       : std::nullopt;
}

/// A failure that shows the fault where it is worst.
FinalResult failure_of(const RigUnderTest& test, const Finding& fault, std::string_view preface) {
    return {.measured = CheckState::fails,
            .detail = fmt::format("{}{} at {}. {} {}", preface, title_of(fault.kind), test.name(fault.joint),
                                  fault.why, fault.fix),
            .joint = fault.joint,
            .pose = pose_of(fault.worst),
            .vertices = vertices_of(test.rig.body.surface, fault.points)};
}

/// With the twist bones and the correctives doing their work.
float girth_in(const RigUnderTest& test, const Turn& turn) {
    const std::vector<Affine> matrices = test.played(skinning_matrices(test.skeleton(), pose_of(turn)));
    return girth_kept(test.rig.body, turn.joint, test.skinned(matrices));
}

/// Whether twist bones or a corrective, which the diagnosis does not see, give back the volume that it
/// missed.
bool is_restored(const RigUnderTest& test, const Finding& fault) {
    constexpr float sound_girth = 0.8F; // Where the diagnosis stops remarking on a twist.
    const Body& body = test.rig.body;
    if (fault.kind != FaultKind::volume_loss ||
        (test.rig.armature.constraints.empty() && test.rig.shapes.empty())) {
        return false;
    }
    PosedMesh plain;
    test.skinner->morph({});
    test.skinner->skin(skinning_matrices(body.skeleton, pose_of(fault.worst)), SkinMethod::linear, plain);
    return girth_kept(body, fault.worst.joint, plain.positions) < sound_girth &&
           girth_in(test, fault.worst) >= sound_girth;
}

/// The vertices of each point whose copies the shape pulls apart.
std::vector<VertexId> torn_by(const Surface& surface, const BlendShape& shape) {
    constexpr float torn_share = 0.0005F; // Of the model's size: a millimetre on a person.
    const std::vector<Vec3> offsets = offsets_by_vertex(shape, surface.point_of.size());
    std::vector<PointId> torn = points_under(surface, shape.vertices);
    std::erase_if(torn, [&](PointId point) {
        const auto copies = surface.copies[point];
        return std::ranges::all_of(copies, [&](VertexId copy) {
            return distance(offsets[copy], offsets[copies.front()]) <= torn_share * surface.extent;
        });
    });
    return vertices_of(surface, torn);
}

} // namespace

FinalResult measure_weights(const RigUnderTest& test) {
    std::vector<Finding> faults = test.faults;
    std::erase_if(
        faults, [&](const Finding& fault) { return big_joint_of(test, fault) || is_restored(test, fault); });
    if (!faults.empty()) {
        return failure_of(test, faults.front(),
                          faults.size() > 1 ? fmt::format("The worst of {} faults: ", faults.size()) : "");
    }
    const Body& body = test.rig.body;
    const Audit audit = audit_weights(test.rig.weights, body.surface, body.symmetry, test.rig.limit);
    return {.detail = fmt::format(
                "Every vertex is weighted and sums to 1, with up to {}. No fault shows outside the four big "
                "joints.",
                counted(static_cast<std::size_t>(audit.max_influences), "influence", "influences"))};
}

FinalResult measure_big_joints(const RigUnderTest& test, BodyPart part, std::string_view noun) {
    constexpr int least_loops = 2; // With one, the limb can only fold flat.
    for (const Finding& fault : test.faults) {
        if (big_joint_of(test, fault) && test.anatomy.parts[fault.joint] == part &&
            !is_restored(test, fault)) {
            return failure_of(test, fault, "");
        }
    }
    FinalResult result{.measured = CheckState::skipped,
                       .detail = fmt::format("It has no {} that can be recognised.", noun)};
    float least = INFINITY;
    for (JointId joint = 0; joint < test.skeleton().size(); ++joint) {
        if (test.anatomy.parts[joint] != part || !test.skeleton()[joint].parent) {
            continue;
        }
        const Turn turn = fullest_turn(test.skeleton(), joint, Axis::bend);
        const bool hinge = part == BodyPart::elbow || part == BodyPart::knee;
        if (hinge && edge_loops_at(test.rig.body.surface, test.skeleton(), joint) == least_loops - 1) {
            return {.measured = CheckState::warns,
                    .detail = fmt::format(
                        "{} has one edge loop, so it folds flat as it bends. No weights can mend that: add "
                        "loops in a modelling program, or name it among the rig's limits.",
                        test.name(joint)),
                    .joint = joint,
                    .pose = pose_of(turn)};
        }
        if (const float girth = girth_in(test, turn); girth < least) {
            least = girth;
            result = {
                .detail = fmt::format(
                    "No crease, collapse or bleed at the ends of any {}'s ranges. Bent {:g}°, {} keeps "
                    "{:.0f} % of its girth.",
                    noun, std::round(std::abs(turn.degrees)), test.name(joint), 100 * std::min(girth, 1.0F)),
                .joint = joint,
                .pose = pose_of(turn)};
        }
    }
    return result;
}

FinalResult measure_face(const RigUnderTest& test) {
    std::size_t sliders = 0;
    std::optional<FinalResult> idle;
    for (const auto& shape : test.rig.shapes) {
        if (shape->driver) {
            continue;
        }
        ++sliders;
        if (std::vector<VertexId> torn = torn_by(test.rig.body.surface, *shape); !torn.empty()) {
            return {.measured = CheckState::fails,
                    .detail = fmt::format(
                        "{} tears a seam open at {}. Sculpt over it, which moves both sides together.",
                        shape->name, vertices_counted(torn.size())),
                    .vertices = std::move(torn)};
        }
        if (shape->vertices.empty() && !idle) {
            idle = {.measured = CheckState::warns,
                    .detail = shape->name + " moves nothing. Sculpt it, or delete it."};
        }
    }
    if (sliders > 0) {
        return idle.value_or(
            FinalResult{.detail = fmt::format("{} the skin, and no seam opens.",
                                              counted(sliders, "slider moves", "sliders move"))});
    }
    if (const auto jaw = std::ranges::find(test.anatomy.parts, BodyPart::jaw);
        jaw != test.anatomy.parts.end()) {
        const auto joint = static_cast<JointId>(jaw - test.anatomy.parts.begin());
        const bool moves = std::ranges::find(test.audit.weightless, joint) == test.audit.weightless.end();
        return {.measured = moves ? CheckState::passes : CheckState::warns,
                .detail = test.name(joint) + (moves ? " moves the jaw. There is no blend shape."
                                                    : " has no weight, so the jaw cannot open."),
                .joint = joint,
                .pose = pose_of(fullest_turn(test.skeleton(), joint, Axis::bend))};
    }
    return {.measured = CheckState::skipped, .detail = "It has no blend shape and no jaw."};
}

} // namespace weightroom
