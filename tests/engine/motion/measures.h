#pragma once

#include "assets/characters/characters.h"
#include "engine/motion/stress.h"
#include "engine/turns.h"
#include "tests/support/worse.h"

namespace weightroom::test {

inline Vec3 head_in(const Take& take, const Skeleton& skeleton, std::string_view name, std::size_t frame) {
    const JointId joint = find_joint(skeleton, name);
    return transform_point(take.frames[frame][joint], skeleton[joint].head);
}

inline Vec3 way_in(const Take& take, const Skeleton& skeleton, std::string_view from, std::string_view to,
                   std::size_t frame) {
    return head_in(take, skeleton, to, frame) - head_in(take, skeleton, from, frame);
}

/// The farthest that any joint is from where its parent's bone has carried it.
inline float widest_gap(const Take& take, const Skeleton& skeleton) {
    float widest = 0;
    for (const std::vector<Affine>& frame : take.frames) {
        for (JointId index = 0; index < skeleton.size(); ++index) {
            if (const Joint& joint = skeleton[index]; joint.parent && skeleton[*joint.parent].deforms) {
                widest = worse_of(widest, distance(transform_point(frame[index], joint.head),
                                                   transform_point(frame[*joint.parent], joint.head)));
            }
        }
    }
    return widest;
}

inline Take put_on(const Performance& source, const Rig& rig, const RetargetSettings& settings = {}) {
    Task task;
    return retarget(source, rig.mesh, rig.skeleton, map_joints(source.skeleton, rig.mesh, rig.skeleton),
                    settings, task);
}

} // namespace weightroom::test
