#pragma once

// Editing an armature. New joints are appended, so only `delete_joint` renumbers. Each function keeps tips,
// motions and constraints in step, and throws InputError, leaving its arguments as they were, when it
// refuses.

#include "engine/armature/armature.h"
#include "engine/mesh.h"
#include "engine/weights.h"

namespace weightroom {

/// For each joint that there was, the one that it is now. Nothing for one that is gone.
using Renumbering = std::vector<std::optional<JointId>>;

struct NewJoint {
    std::string name; ///< A number is added if it is taken.
    std::optional<JointId> parent;
    Vec3 head;
    Vec3 tail;
    bool deforms = true;
};

JointId add_joint(Armature& armature, const NewJoint& joint);

/// Its children go to its parent, and its weight to the nearest deforming joint above it, or else below. Its
/// constraints go, and those that aimed at it lose their target.
Renumbering delete_joint(Armature& armature, Weights& weights, JointId joint);

/// Cuts the bone into `pieces`, and shares its weight out along them. Returns the new joints.
std::vector<JointId> subdivide_joint(Armature& armature, Weights& weights, const Mesh& mesh, JointId joint,
                                     int pieces);

/// Nothing moves. A loop, through parents or through constraints, is refused and named.
void reparent_joint(Armature& armature, JointId joint, std::optional<JointId> parent);

/// A name that is empty or taken is refused.
void rename_joint(Armature& armature, JointId joint, std::string_view name);

/// The parent's bone follows a head that it ended at. A child that began at the tail follows that.
void place_bone(Armature& armature, JointId joint, Vec3 head, Vec3 tail);

/// Makes the other side of the plane x = `middle_x` the mirror image of the one given: places, rolls, shapes,
/// IK freedoms and constraints. Missing twins are added, and joints with no side in their name get one.
/// Returns how many joints were added or changed.
std::size_t symmetrize_armature(Armature& armature, float middle_x, bool from_positive_x);

/// Adds deforming twist joints along the bone above `driver`, with their weights and their constraints.
std::vector<JointId> add_twist_bones(Armature& armature, Weights& weights, const Mesh& mesh, JointId driver,
                                     int count);

/// After a turn, a move and an even scale of the whole character. Every pose looks the same afterwards.
Armature transformed(Armature armature, const Affine& matrix);

} // namespace weightroom
