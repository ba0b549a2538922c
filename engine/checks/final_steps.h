#pragma once

// The single items of a final check. Each sets its result's `measured`, and leaves `item` and `state` to its
// caller.

#include "engine/checks/final_check.h"
#include "engine/checks/rig_audit.h"
#include "engine/diagnose/finding.h"
#include "engine/rig/body_parts.h"
#include "engine/skin/backend.h"

namespace weightroom {

/// A rig, and what several items need to know of it.
struct RigUnderTest {
    const FinishedRig& rig;
    Bounds bounds;
    Anatomy anatomy;
    RigAudit audit;
    std::vector<JointId> cycle;  ///< While there is one, no constraint is applied.
    std::vector<Finding> faults; ///< The diagnosis without its notes, worst first.
    std::unique_ptr<Skinner> skinner;

    const Skeleton& skeleton() const { return rig.body.skeleton; }
    /// Its height, or its length where that is more: what slides and strays are measured against.
    float stature() const;
    std::string name(JointId joint) const;
    /// "a", "a and b", "a, b and 3 more".
    std::string names(std::span<const JointId> joints) const;

    std::vector<Affine> constrained(std::span<const Affine> free) const;
    /// As a clip's frame plays: IK follows it, and the other constraints apply.
    std::vector<Affine> played(std::span<const Affine> frame) const;
    /// The place of each vertex, with the correctives on.
    std::vector<Vec3> skinned(std::span<const Affine> matrices) const;
};

FinalResult measure_hierarchy(const RigUnderTest& test);
FinalResult measure_neutral_pose(const RigUnderTest& test);
FinalResult measure_ik_fk(const RigUnderTest& test);

FinalResult measure_weights(const RigUnderTest& test);
FinalResult measure_big_joints(const RigUnderTest& test, BodyPart part, std::string_view noun);
FinalResult measure_face(const RigUnderTest& test);

FinalResult measure_contacts(const RigUnderTest& test);
FinalResult measure_retargeting(const RigUnderTest& test);
FinalResult measure_playback(const RigUnderTest& test);
FinalResult measure_real_clip(const RigUnderTest& test);

} // namespace weightroom
