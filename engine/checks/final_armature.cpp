// The final check's items about bones and controls.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/checks/final_steps.h"
#include "engine/controls/handles.h"
#include "engine/text.h"

namespace weightroom {
namespace {

JointId topmost_above(const Skeleton& skeleton, JointId joint) {
    while (skeleton[joint].parent) {
        joint = *skeleton[joint].parent;
    }
    return joint;
}

/// The roots above the deforming joints, the one that carries most first.
std::vector<JointId> deforming_roots(const RigUnderTest& test) {
    std::vector<int> carried(test.skeleton().size());
    std::vector<JointId> roots;
    for (const JointId joint : test.audit.deform) {
        if (const JointId root = topmost_above(test.skeleton(), joint); carried[root]++ == 0) {
            roots.push_back(root);
        }
    }
    std::ranges::stable_sort(roots, {}, [&](JointId root) { return -carried[root]; });
    return roots;
}

std::vector<JointId> namesakes(const Skeleton& skeleton) {
    std::set<std::string_view> seen;
    std::vector<JointId> repeats;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (!seen.insert(skeleton[joint].name).second) {
            repeats.push_back(joint);
        }
    }
    return repeats;
}

std::vector<JointId> owners_of(const Armature& armature, std::span<const std::size_t> constraints) {
    std::vector<JointId> owners;
    owners.reserve(constraints.size());
    for (const std::size_t index : constraints) {
        owners.push_back(armature.constraints[index].owner);
    }
    return owners;
}

/// Joints that are wrong in one way.
struct Complaint {
    CheckState state = CheckState::fails;
    std::string_view what;
    std::vector<JointId> joints;
    std::string_view advice;
};

/// What is wrong with one IK limb. Empty when nothing is.
std::string ik_complaint(const IkTrial& trial) {
    constexpr float most_flip_degrees = 30; // In one small step, the eye reads more as a pop.
    constexpr float most_wrong_degrees = 60;
    constexpr float most_jump_share = 0.01F; // Of the limb's length: 8 mm on a leg.
    if (trial.rest_share > most_jump_share) {
        return fmt::format(
            "moves the limb by {:.0f} % of its length when it is turned on at rest. Put the handle on the "
            "end of the limb, and the pole where the joint points.",
            100 * trial.rest_share);
    }
    if (trial.flip_degrees > most_flip_degrees) {
        return fmt::format(
            "flips by {:.0f}° in one small step of its handle. Give it a pole target, well out from the "
            "joint.",
            trial.flip_degrees);
    }
    if (trial.wrong_degrees > most_wrong_degrees) {
        return fmt::format(
            "bends up to {:.0f}° away from the way that the joint should. Put a pole target where it should "
            "point.",
            trial.wrong_degrees);
    }
    if (trial.jump_share > most_jump_share) {
        return fmt::format(
            "jumps by {:.0f} % of the limb's length on a switch to FK and back. Check its limits and its "
            "chain length.",
            100 * trial.jump_share);
    }
    return {};
}

} // namespace

FinalResult measure_hierarchy(const RigUnderTest& test) {
    const std::vector<JointId> roots = deforming_roots(test);
    const RigAudit& audit = test.audit;
    const std::array complaints{
        Complaint{CheckState::fails, "A dependency cycle runs through", test.cycle,
                  "Remove one of its links."},
        Complaint{CheckState::fails,
                  "The root does not carry",
                  {roots.begin() + (roots.empty() ? 0 : 1), roots.end()},
                  "Parent all that deforms under one root, or it is left behind when the character moves."},
        Complaint{CheckState::fails, "There is weight on the controls", audit.weighted_controls,
                  "Move it to a deforming joint, or let those joints deform."},
        Complaint{CheckState::fails, "A constraint has no target on",
                  owners_of(test.rig.armature, audit.without_target), "Give it one, or delete it."},
        Complaint{CheckState::warns, "Another joint has the name of", namesakes(test.skeleton()),
                  "Rename it: clips find joints by name."},
        Complaint{CheckState::warns, "The other side has no partner for", audit.unpartnered,
                  "Rename or symmetrise."},
        Complaint{CheckState::warns, "No skin follows", audit.weightless,
                  "Bind again, or make it a control."}};
    FinalResult result;
    for (const Complaint& complaint : complaints) {
        if (!complaint.joints.empty()) {
            result.measured = std::max(result.measured, complaint.state);
            result.joint = result.joint.value_or(complaint.joints.front());
            result.detail += fmt::format("{}{} {}. {}", result.detail.empty() ? "" : " ", complaint.what,
                                         test.names(complaint.joints), complaint.advice);
        }
    }
    if (result.detail.empty()) {
        result.detail = fmt::format(
            "{} and {}. All that deforms hangs from one root and has weight, and every side has its partner.",
            counted(audit.deform.size(), "deforming joint", "deforming joints"),
            counted(audit.control.size(), "control", "controls"));
    }
    return result;
}

FinalResult measure_neutral_pose(const RigUnderTest& test) {
    constexpr float still_share = 0.002F; // Of its stature: about a pixel when all of it is in view.
    const Body& body = test.rig.body;
    const std::vector<Vec3> posed =
        test.skinned(test.constrained(std::vector<Affine>(test.skeleton().size())));
    FinalResult result{.detail = "With every control at zero, the skin is where it was modelled."};
    float most = 0;
    for (VertexId vertex = 0; vertex < posed.size(); ++vertex) {
        const float moved = distance(posed[vertex], body.mesh.positions[vertex]) / test.stature();
        if (!(moved <= still_share)) {
            result.vertices.push_back(vertex);
        }
        if (moved > std::max(most, still_share)) {
            most = moved;
            result.joint = dominant_joint(test.rig.weights[vertex]);
        }
    }
    if (!result.vertices.empty()) {
        result.measured = CheckState::fails;
        result.detail = fmt::format(
            "With every control at zero, {} moved, by up to {:.1f} % of its size{}. A constraint is "
            "pulling at rest: move its target, or widen its limit.",
            counted(result.vertices.size(), "vertex has", "vertices have"), 100 * most,
            result.joint ? " at " + test.name(*result.joint) : "");
    }
    return result;
}

FinalResult measure_ik_fk(const RigUnderTest& test) {
    const Armature& armature = test.rig.armature;
    if (const auto owners = owners_of(armature, test.audit.ik_without_target); !owners.empty()) {
        return {.measured = CheckState::fails,
                .detail = fmt::format("IK has no target on {}, so it does nothing. Give it a handle.",
                                      test.names(owners)),
                .joint = owners.front()};
    }
    if (!test.cycle.empty()) {
        return {.measured = CheckState::skipped, .detail = "Break the dependency cycle first."};
    }
    std::size_t limbs = 0;
    float flip = 0;
    for (std::size_t index = 0; index < armature.constraints.size(); ++index) {
        if (const Constraint& constraint = armature.constraints[index];
            constraint.kind == ConstraintKind::ik) {
            const IkTrial trial = try_ik(armature, index);
            if (const std::string complaint = ik_complaint(trial); !complaint.empty()) {
                Pose pose;
                pose.shifts = trial.worst;
                return {.measured = CheckState::fails,
                        .detail = fmt::format("The IK on {} {}", test.name(constraint.owner), complaint),
                        .joint = constraint.owner,
                        .pose = pose};
            }
            ++limbs;
            flip = std::max(flip, trial.flip_degrees);
        }
    }
    if (limbs == 0) {
        return {.measured = CheckState::skipped,
                .detail = "The rig has no IK. An animator will want it on the legs."};
    }
    return {.detail = fmt::format(
                "{} the right way, and switching to FK and back moves nothing. The bend turns by at most "
                "{:.0f}° in a step of the handle.",
                counted(limbs, "IK limb bends", "IK limbs bend"), flip)};
}

} // namespace weightroom
