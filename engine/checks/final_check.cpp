#include "engine/checks/final_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/final_steps.h"
#include "engine/controls/solve.h"
#include "engine/diagnose/diagnose.h"

namespace weightroom {
namespace {

struct FinalStep {
    std::string_view name;
    std::string_view title;
    FinalResult (*measure)(const RigUnderTest&);
    std::string_view question;
};

constexpr std::array<FinalStep, all_final_items.size()> final_steps{{
    {"hierarchy", "Hierarchy", measure_hierarchy},
    {"neutral_pose", "Neutral pose", measure_neutral_pose,
     "At rest, does it stand and look as it was modelled?"},
    {"weights", "Weights", measure_weights},
    {"shoulders", "Shoulders",
     [](const RigUnderTest& test) { return measure_big_joints(test, BodyPart::shoulder, "shoulder"); }},
    {"elbows", "Elbows",
     [](const RigUnderTest& test) { return measure_big_joints(test, BodyPart::elbow, "elbow"); }},
    {"hips", "Hips", [](const RigUnderTest& test) { return measure_big_joints(test, BodyPart::hip, "hip"); }},
    {"knees", "Knees",
     [](const RigUnderTest& test) { return measure_big_joints(test, BodyPart::knee, "knee"); }},
    {"ik_fk", "IK and FK", measure_ik_fk},
    {"contacts", "Contacts", measure_contacts,
     "In motion, do the limbs keep out of the body and out of one another?"},
    {"face", "Face", measure_face, "Does each expression read clearly, alone and with the others?"},
    {"retargeting", "Retargeting", measure_retargeting},
    {"playback", "Playback speed", measure_playback,
     "Does a clip play smoothly, and at the speed that it should?"},
    {"real_clip", "A real clip", measure_real_clip,
     "Have you watched a real clip right through, from the front and the side, and seen nothing to mend?"},
}};

/// The diagnosis knows nothing of constraints or shapes, so a fault that they mend is judged again later.
std::vector<Finding> faults_in(const FinishedRig& rig, Task& task) {
    std::vector<Finding> findings = diagnose(rig.body, rig.weights, {.limit = rig.limit}, task);
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::fault; });
    return findings;
}

std::vector<Morph> morphs_from(const BlendShapes& shapes) {
    std::vector<Morph> morphs;
    for (const auto& shape : shapes) {
        Morph& morph = morphs.emplace_back();
        if (!shape->vertices.empty()) {
            morph.first_vertex = shape->vertices.front();
            morph.offsets.resize(shape->vertices.back() - morph.first_vertex + 1);
        }
        for (std::size_t at = 0; at < shape->vertices.size(); ++at) {
            morph.offsets[shape->vertices[at] - morph.first_vertex] = shape->offsets[at];
        }
    }
    return morphs;
}

} // namespace

std::string_view name_of(FinalItem item) {
    return final_steps[static_cast<std::size_t>(item)].name;
}

std::string_view title_of(FinalItem item) {
    return final_steps[static_cast<std::size_t>(item)].title;
}

std::string_view question_of(FinalItem item) {
    return final_steps[static_cast<std::size_t>(item)].question;
}

float RigUnderTest::stature() const {
    return std::max(bounds.high.y - bounds.low.y, bounds.high.z - bounds.low.z);
}

std::string RigUnderTest::name(JointId joint) const {
    return joint_in_words(skeleton(), joint);
}

std::string RigUnderTest::names(std::span<const JointId> joints) const {
    if (joints.size() <= 2) {
        return name(joints.front()) + (joints.size() == 2 ? " and " + name(joints.back()) : "");
    }
    return fmt::format("{}, {} and {} more", name(joints[0]), name(joints[1]), joints.size() - 2);
}

std::vector<Affine> RigUnderTest::constrained(std::span<const Affine> free) const {
    return cycle.empty() ? constrained_matrices(rig.armature, free) : std::vector(free.begin(), free.end());
}

std::vector<Affine> RigUnderTest::played(std::span<const Affine> frame) const {
    return cycle.empty() ? constrained(with_handles_following(rig.armature, frame)) : constrained(frame);
}

std::vector<Vec3> RigUnderTest::skinned(std::span<const Affine> matrices) const {
    PosedMesh posed;
    skinner->morph(shape_amounts(rig.shapes, {}, skeleton(), matrices));
    skinner->skin(matrices, SkinMethod::linear, posed);
    return std::move(posed.positions);
}

std::vector<FinalResult> final_check(const FinishedRig& rig, Task& task) {
    const Bounds bounds = bounds_of(rig.body.mesh.positions);
    const RigUnderTest test{rig,
                            bounds,
                            recognise_body(rig.body.skeleton, bounds),
                            audit_rig(rig.armature, rig.weights),
                            dependency_cycle(rig.armature),
                            faults_in(rig, task),
                            cpu_backend().prepare_morphing(rig.body.mesh, rig.weights, WeightUse::normalized,
                                                           morphs_from(rig.shapes))};
    std::vector<FinalResult> results;
    for (const FinalItem item : all_final_items) {
        task.report(task.share()); // The diagnosis was most of the work, so this only looks for Cancel.
        results.push_back(final_steps[static_cast<std::size_t>(item)].measure(test));
        results.back().item = item;
    }
    return with_answers(std::move(results), rig.sign_off);
}

std::vector<FinalResult> with_answers(std::vector<FinalResult> results, const SignOff& sign_off) {
    for (FinalResult& result : results) {
        result.state = result.measured;
        if (question_of(result.item).empty() || result.measured == CheckState::fails ||
            result.measured == CheckState::skipped) {
            continue;
        }
        const auto answer = sign_off.answers.find(result.item);
        result.state = answer == sign_off.answers.end() ? CheckState::asks
                       : answer->second                 ? result.measured
                                                        : CheckState::fails;
    }
    return results;
}

} // namespace weightroom
