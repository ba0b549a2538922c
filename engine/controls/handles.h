#pragma once

// The controls that nearly every rig has, each made in one step. New joints are appended. Nothing moves at
// rest. Each throws InputError, leaving the armature as it was, when it refuses.

#include "engine/controls/solve.h"

namespace weightroom {

struct LimbIk {
    JointId end = 0;  ///< The hand or the foot. The chain ends at its head, and it turns with the handle.
    int chain = 0;    ///< With 0, up to the shoulder or the hip, or else two bones.
    bool pole = true; ///< Whether it gets a pole target, where the limb is meant to bend.
};

/// Adds a handle, under the root control if there is one. Returns the IK constraint's place in the list.
/// After it comes a Copy rotation, which turns the end with the handle and fades with the IK's influence.
std::size_t add_limb_ik(Armature& armature, const LimbIk& limb);

/// Gives an IK constraint that has none a pole target, where the limb is meant to bend. One that it had
/// before is taken up again.
JointId add_pole(Armature& armature, std::size_t constraint);

/// Adds so many handles along the chain that ends with `last`. Returns the constraint's place in the list.
std::size_t add_spline_ik(Armature& armature, JointId last, int chain, int handles);

/// A root on the ground, which carries everything, and a centre of gravity, which carries the body and leaves
/// the IK handles where they are.
void add_root_controls(Armature& armature, float ground_y);

/// Turns an IK constraint wholly on or off, and changes the pose's angles and the shifts so that nothing
/// jumps.
void switch_ik(Armature& armature, Pose& pose, Shifts& shifts, std::size_t constraint, bool on);

/// How an IK limb behaves as its handle is taken through the places that an animator would use.
struct IkTrial {
    float flip_degrees = 0;  ///< The most that the bend's direction turns in one small step of the handle.
    float wrong_degrees = 0; ///< The most that the bend is away from the way that the joint is meant to bend.
    float jump_share = 0;    ///< The farthest that a switch to FK and back moves a joint, in limb lengths.
    float rest_share = 0;    ///< The same, for turning it on at rest.
    Shifts worst;            ///< The handle where the bend is most wrong.
};
/// With its influence at 1. Throws InputError for any constraint but IK with a target.
IkTrial try_ik(const Armature& armature, std::size_t constraint);

} // namespace weightroom
