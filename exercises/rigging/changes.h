#pragma once

// What each rigging Action does. Each `change` works on a copy, and refuses by throwing InputError.

#include "exercises/outcome.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom::rigging {

/// A workbench's rig, taken apart for one Action.
struct Parts {
    const Workbench& bench; ///< As it was.
    Task& task;
    Armature armature;
    Rigging rest; ///< Its bones and constraints are replaced by the armature's.
    Weights weights;
    Pose pose;
    bool bind_again = false;

    const Body& body() const { return bench.body(); }
    const std::string& name(JointId joint) const { return armature.skeleton[joint].name; }
    /// Brings the shapes, the takes, the map and the keys into step with the armature's new numbers.
    void renumber(const Renumbering& joints);
    /// In place of any take of that name.
    void keep(Take take);
};

// Each Outcome's `step` is the label of the undo step.

// fitting.cpp
Outcome change(Parts& parts, const RefitAll& refit);
Outcome change(Parts& parts, const PlaceMarker& place);
Outcome change(Parts& parts, const ClearMarkers& clear);
Outcome change(Parts& parts, const FindMarkers& find);
Outcome change(Parts& parts, const BuildSkeleton& build);
Outcome change(Parts& parts, const AutoRig& rig);

// boning.cpp
Outcome change(Parts& parts, const AddBone& add);
Outcome change(Parts& parts, const EditBone& edit);
Outcome change(Parts& parts, const DeleteBone& removal);
Outcome change(Parts& parts, const Subdivide& cut);
Outcome change(Parts& parts, const Symmetrize& mirror);
Outcome change(Parts& parts, const TwistBones& twist);

// controlling.cpp
Outcome change(Parts& parts, const AddIk& add);
Outcome change(Parts& parts, const AddPole& add);
Outcome change(Parts& parts, const AddSplineIk& add);
Outcome change(Parts& parts, const AddRoot& add);
Outcome change(Parts& parts, const SwitchIk& turn);
Outcome change(Parts& parts, const SetFreedom& set);
Outcome change(Parts& parts, const Constrain& constrain);
Outcome change(Parts& parts, const RemoveConstraint& removal);

// sculpting.cpp
Outcome change(Parts& parts, const AddShape& add);
Outcome change(Parts& parts, const Sculpt& sculpt);
Outcome change(Parts& parts, const MirrorShape& mirror);
Outcome change(Parts& parts, const RemoveShape& removal);

// animating.cpp
Outcome change(Parts& parts, const KeyPose& key);
Outcome change(Parts& parts, const Retarget& borrow);
Outcome change(Parts& parts, const MapJoint& row);
Outcome change(Parts& parts, const Walk& steps);
Outcome change(Parts& parts, const RemoveClip& removal);
Outcome change(Parts& parts, const Sign& sign);

} // namespace weightroom::rigging
