#include "engine/checks/rig_audit.h"

#include <set>

#include "engine/armature/side_names.h"

namespace weightroom {

RigAudit audit_rig(const Armature& armature, const Weights& weights) {
    const Skeleton& skeleton = armature.skeleton;
    std::vector<bool> weighted(skeleton.size());
    for (const Influences& row : weights) {
        for (const Influence& influence : row) {
            weighted[influence.joint] = true;
        }
    }
    std::set<std::string> names;
    for (const Joint& joint : skeleton.joints) {
        names.insert(joint.name);
    }
    RigAudit audit;
    for (JointId index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        (joint.deforms ? audit.deform : audit.control).push_back(index);
        if (joint.deforms != weighted[index]) {
            (joint.deforms ? audit.weightless : audit.weighted_controls).push_back(index);
        }
        if (!names.contains(other_side_name(joint.name))) {
            audit.unpartnered.push_back(index);
        }
    }
    for (std::size_t at = 0; at < armature.constraints.size(); ++at) {
        const Constraint& constraint = armature.constraints[at];
        const ConstraintFields fields = fields_of(constraint.kind);
        // A curve needs two places to run between.
        if ((fields.target && !constraint.target) || (fields.curve && constraint.curve.size() < 2)) {
            (constraint.kind == ConstraintKind::ik ? audit.ik_without_target : audit.without_target)
                .push_back(at);
        }
    }
    return audit;
}

} // namespace weightroom
