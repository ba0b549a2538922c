#pragma once

// Small armatures for the tests of controls.

#include <algorithm>
#include <random>
#include <string>

#include "engine/armature/reshape.h"
#include "engine/controls/handles.h"
#include "engine/error.h"
#include "tests/support/worse.h"

namespace weightroom::test {

/// Joint n is "bone n", from place n to the next, and the child of the one before. None has a range of
/// motion.
inline Armature chain_through(const std::vector<Vec3>& places) {
    Skeleton skeleton;
    for (std::size_t at = 0; at + 1 < places.size(); ++at) {
        skeleton.joints.push_back(
            {.name = "bone " + std::to_string(at),
             .parent = at > 0 ? std::optional(static_cast<JointId>(at - 1)) : std::nullopt,
             .head = places[at],
             .tips = {places[at + 1]}});
    }
    return bare_armature(skeleton);
}

/// A thigh, a shin and a foot, from a hip at the height of 1 to an ankle at the origin. The knee bends back.
inline Armature leg_with_knee_at(Vec3 knee) {
    Armature leg = chain_through({{0, 1, 0}, knee, {}, {0, -0.05F, 0.15F}});
    leg.skeleton.joints[1].motions = {Motion{"Bend", {1, 0, 0}, 0, 130}, Motion{"Swing", {0, 0, 1}},
                                      Motion{"Twist", {0, -1, 0}}};
    return leg;
}

/// So many bones along +Y, which make up a length of 1, and one more at the end.
inline Armature straight_chain(int bones) {
    std::vector<Vec3> places;
    for (int at = 0; at <= bones + 1; ++at) {
        places.push_back({0, static_cast<float>(at) / static_cast<float>(bones), 0});
    }
    return chain_through(places);
}

inline std::vector<Affine> solved_with(const Armature& armature, const Shifts& shifts = {},
                                       const Pose& pose = {}) {
    return constrained_matrices(armature, free_matrices(armature, pose, shifts));
}

/// With the first constraint's target at that place.
inline std::vector<Affine> reaching_for(const Armature& armature, Vec3 place) {
    const JointId handle = *armature.constraints.front().target;
    return solved_with(armature, {{handle, {.move = place - armature.skeleton[handle].head}}});
}

inline Vec3 solved_head(const Armature& armature, const std::vector<Affine>& matrices, JointId joint) {
    return transform_point(matrices[joint], armature.skeleton[joint].head);
}

/// The farthest apart that two poses put the head, the tail or the side of any bone that deforms.
inline float poses_apart(const Armature& armature, const std::vector<Affine>& a,
                         const std::vector<Affine>& b) {
    float most = 0;
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        const Affine bone = bone_frame(armature, joint);
        const Vec3 tail = mean_tip(armature.skeleton[joint]);
        for (const Vec3 place : {bone.origin, tail, bone.origin + bone.x * distance(bone.origin, tail)}) {
            const float apart = distance(transform_point(a[joint], place), transform_point(b[joint], place));
            most = armature.skeleton[joint].deforms ? worse_of(most, apart) : most;
        }
    }
    return most;
}

inline float moved_at_rest(const Armature& armature) {
    return poses_apart(armature, solved_with(armature), std::vector<Affine>(armature.skeleton.size()));
}

class RandomPlaces {
public:
    float between(float least, float most) {
        return std::uniform_real_distribution<float>(least, most)(source_);
    }
    Vec3 within(float reach) { return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)} * reach; }
    Vec3 direction() { return normalized(within(1)); }

private:
    std::mt19937 source_{7};
};

} // namespace weightroom::test
