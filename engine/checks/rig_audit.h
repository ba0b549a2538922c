#pragma once

// What can be counted of an armature, with no posing.

#include "engine/armature/armature.h"
#include "engine/weights.h"

namespace weightroom {

struct RigAudit {
    std::vector<JointId> deform;
    std::vector<JointId> control;
    std::vector<JointId> unpartnered;           ///< Named for one side, with no twin named for the other.
    std::vector<JointId> weightless;            ///< They deform, and no vertex has weight on them.
    std::vector<JointId> weighted_controls;     ///< They do not deform, and some vertex has.
    std::vector<std::size_t> ik_without_target; ///< Places in the list of constraints.
    std::vector<std::size_t> without_target;    ///< Likewise, for the other kinds that need one.
};

RigAudit audit_rig(const Armature& armature, const Weights& weights);

} // namespace weightroom
