#pragma once

// The Actions that change a rig's mesh, armature, shapes or clips. Each is one undo step. They travel inside
// `action::Rigging`, so that what only handles Actions need not know them. A field that is left out stays as
// it is.

#include "engine/autorig/profile.h"
#include "engine/checks/preflight.h"
#include "engine/shapes/sculpt.h"
#include "exercises/action.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {
namespace rigging {

/// A joint, or the word that there is to be none. Its JSON is then "".
struct JointOrNone {
    std::optional<JointId> joint;
};

/// Turns, scales or moves the whole character: its mesh, joints, markers, shapes and clips.
struct RefitAll {
    static constexpr std::string_view name = "refit";
    static constexpr Tool tool = Tool::preflight;
    Refit refit;
    Vec3 move; ///< After the rest.
};

struct PlaceMarker {
    static constexpr std::string_view name = "place_marker";
    static constexpr Tool tool = Tool::markers;
    Marker marker = Marker::pelvis;
    std::optional<Vec3> place; ///< With none, it is taken away.
    bool mirror = false;       ///< Its twin goes to the mirror image, and one with none to the centre line.
};

struct ClearMarkers {
    static constexpr std::string_view name = "clear_markers";
    static constexpr Tool tool = Tool::markers;
};

struct FindMarkers {
    static constexpr std::string_view name = "find_markers";
    static constexpr Tool tool = Tool::auto_rig;
};

/// Puts a skeleton on the markers in place of any that there is, and binds.
struct BuildSkeleton {
    static constexpr std::string_view name = "build_skeleton";
    static constexpr Tool tool = Tool::markers;
    Profile profile = Profile::weightroom;
    bool fingers = true;
};

/// FindMarkers, and then BuildSkeleton.
struct AutoRig {
    static constexpr std::string_view name = "auto_rig";
    static constexpr Tool tool = Tool::auto_rig;
    BuildSkeleton build;
};

struct AddBone {
    static constexpr std::string_view name = "add_bone";
    static constexpr Tool tool = Tool::armature;
    std::optional<std::string> called;
    std::optional<JointId> parent;
    std::optional<Vec3> head; ///< By default the parent's tail, or the middle of the mesh.
    std::optional<Vec3> tail; ///< By default it goes on as its parent does, or up.
    bool deforms = true;
};

struct EditBone {
    static constexpr std::string_view name = "edit_bone";
    static constexpr Tool tool = Tool::armature;
    JointId joint = 0;
    std::optional<std::string> called;
    std::optional<JointOrNone> parent;
    std::optional<Vec3> head;
    std::optional<Vec3> tail;
    std::optional<float> roll_degrees;
    std::optional<bool> deforms;
    std::optional<std::string> collection;
    std::optional<ControlShape> shape;
    bool mirror = false; ///< Its twin's head and tail go to the mirror images.
};

struct DeleteBone {
    static constexpr std::string_view name = "delete_bone";
    static constexpr Tool tool = Tool::armature;
    JointId joint = 0;
};

struct Subdivide {
    static constexpr std::string_view name = "subdivide";
    static constexpr Tool tool = Tool::armature;
    JointId joint = 0;
    int pieces = 2;
};

struct Symmetrize {
    static constexpr std::string_view name = "symmetrize";
    static constexpr Tool tool = Tool::armature;
    MirrorFrom from = MirrorFrom::positive_x;
};

/// Along the bone above the joint, which drives them.
struct TwistBones {
    static constexpr std::string_view name = "twist_bones";
    static constexpr Tool tool = Tool::armature;
    JointId joint = 0;
    int count = 2;
};

struct AddIk {
    static constexpr std::string_view name = "add_ik";
    static constexpr Tool tool = Tool::controls;
    JointId joint = 0; ///< See LimbIk.
    int chain = 0;
    bool pole = true;
};

struct AddPole {
    static constexpr std::string_view name = "add_pole";
    static constexpr Tool tool = Tool::controls;
    int constraint = 0; ///< Its place in the list, from 0.
};

struct AddSplineIk {
    static constexpr std::string_view name = "add_spline_ik";
    static constexpr Tool tool = Tool::controls;
    JointId joint = 0; ///< The last of the chain.
    int chain = 3;
    int handles = 3;
};

struct AddRoot {
    static constexpr std::string_view name = "add_root";
    static constexpr Tool tool = Tool::controls;
};

/// It also changes the pose, so that nothing jumps.
struct SwitchIk {
    static constexpr std::string_view name = "switch_ik";
    static constexpr Tool tool = Tool::controls;
    int constraint = 0;
    bool on = true;
};

struct SetFreedom {
    static constexpr std::string_view name = "ik_freedom";
    static constexpr Tool tool = Tool::controls;
    JointId joint = 0;
    BoneAxis axis = BoneAxis::x;
    IkFreedom freedom;
};

/// Adds a constraint, or with `index` puts it in that one's place.
struct Constrain {
    static constexpr std::string_view name = "constrain";
    static constexpr Tool tool = Tool::controls;
    std::optional<int> index;
    Constraint constraint;
};

struct RemoveConstraint {
    static constexpr std::string_view name = "remove_constraint";
    static constexpr Tool tool = Tool::controls;
    int constraint = 0;
};

/// Adds the present pose to the end of the keyed take.
struct KeyPose {
    static constexpr std::string_view name = "key_pose";
    static constexpr Tool tool = Tool::controls;
};

/// With a joint it is a corrective, wholly on at the angle that the joint has now. Without, it has a slider.
struct AddShape {
    static constexpr std::string_view name = "add_shape";
    static constexpr Tool tool = Tool::shapes;
    std::optional<std::string> called;
    std::optional<JointId> joint;
};

/// In the present pose.
struct Sculpt {
    static constexpr std::string_view name = "sculpt";
    static constexpr Tool tool = Tool::shapes;
    std::string shape;
    SculptStroke stroke;
};

struct MirrorShape {
    static constexpr std::string_view name = "mirror_shape";
    static constexpr Tool tool = Tool::shapes;
    std::string shape;
};

struct RemoveShape {
    static constexpr std::string_view name = "remove_shape";
    static constexpr Tool tool = Tool::shapes;
    std::string shape;
};

/// Its JSON records only where a file's motion came from, since no Action may open a file.
struct Retarget {
    static constexpr std::string_view name = "retarget";
    static constexpr Tool tool = Tool::retarget;
    std::optional<std::string> from; ///< By default the last source, with its map.
    std::shared_ptr<const Performance> source;
    RetargetSettings settings;
};

/// Changes one row of the map, and retargets again.
struct MapJoint {
    static constexpr std::string_view name = "map_joint";
    static constexpr Tool tool = Tool::retarget;
    JointId joint = 0;
    std::string to; ///< A joint of the source. Empty for none.
};

struct Walk {
    static constexpr std::string_view name = "walk";
    static constexpr Tool tool = Tool::walk;
    Gait gait;
};

struct RemoveClip {
    static constexpr std::string_view name = "remove_clip";
    static constexpr Tool tool = Tool::retarget;
    std::string clip;
};

struct Sign {
    static constexpr std::string_view name = "sign_off";
    static constexpr Tool tool = Tool::final_check;
    std::optional<FinalItem> item;
    bool yes = true; ///< The answer to the item's question.
    std::optional<std::string> notes;
    std::optional<std::string> limits;
};

} // namespace rigging

struct RigAction {
    std::variant<rigging::RefitAll, rigging::PlaceMarker, rigging::ClearMarkers, rigging::FindMarkers,
                 rigging::BuildSkeleton, rigging::AutoRig, rigging::AddBone, rigging::EditBone,
                 rigging::DeleteBone, rigging::Subdivide, rigging::Symmetrize, rigging::TwistBones,
                 rigging::AddIk, rigging::AddPole, rigging::AddSplineIk, rigging::AddRoot, rigging::SwitchIk,
                 rigging::SetFreedom, rigging::Constrain, rigging::RemoveConstraint, rigging::KeyPose,
                 rigging::AddShape, rigging::Sculpt, rigging::MirrorShape, rigging::RemoveShape,
                 rigging::Retarget, rigging::MapJoint, rigging::Walk, rigging::RemoveClip, rigging::Sign>
        kind;
};

Action action_of(RigAction action);

/// Null for any other Action.
template <typename Kind>
const Kind* rig_kind(const Action& action) {
    const auto* wrapped = std::get_if<action::Rigging>(&action);
    return wrapped != nullptr ? std::get_if<Kind>(&wrapped->action->kind) : nullptr;
}

std::string_view name_of(const RigAction& action);
Tool tool_of(const RigAction& action);
/// One of each kind, with its defaults.
const std::vector<RigAction>& blank_rig_actions();

} // namespace weightroom
