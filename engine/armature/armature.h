#pragma once

// An armature is a skeleton with all that a rigger adds to it. A joint that does not deform is a control.
// Everything here is upright: +Y up, the face toward +Z, in the bind pose.

#include "engine/controls/constraint.h"
#include "engine/skeleton.h"

namespace weightroom {

enum class ControlShape : std::uint8_t { none, circle, box, sphere, arrow };
inline constexpr std::array all_control_shapes{ControlShape::none, ControlShape::circle, ControlShape::box,
                                               ControlShape::sphere, ControlShape::arrow};
std::string_view name_of(ControlShape shape);

/// What a rigger knows of a joint, beyond what skinning needs. Its tail is the joint's `mean_tip`.
struct Bone {
    std::optional<JointId> origin; ///< The joint of the model's file that it was. Nothing for a new one.
    float roll_degrees = 0;
    std::string collection;
    ControlShape shape = ControlShape::none;
    std::array<IkFreedom, 3> ik; ///< About its own X, Y and Z.
    bool operator==(const Bone&) const = default;
};

struct Armature {
    Skeleton skeleton;
    std::vector<Bone> bones; ///< One for each joint.
    std::vector<Constraint> constraints;
};

/// With no roll, origin or constraint.
Armature bare_armature(Skeleton skeleton);

/// A bone's own axes, at its head: Y runs to its tail, and the roll turns X and Z about that. A roll means
/// what it does in Blender, on the same rig stood Z up.
Affine bone_frame(const Joint& joint, float roll_degrees);
inline Affine bone_frame(const Armature& armature, JointId joint) {
    return bone_frame(armature.skeleton[joint], armature.bones[joint].roll_degrees);
}

/// The roll that brings the bone's X axis nearest to that direction.
float roll_toward(const Joint& joint, Vec3 x_axis);

} // namespace weightroom
