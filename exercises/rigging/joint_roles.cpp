#include "exercises/rigging/joint_roles.h"

#include <algorithm>

namespace weightroom {

bool is_control(const Skeleton& skeleton, const Rigging& rigging, JointId joint) {
    return !skeleton[joint].deforms && rigging.bones[joint].shape != ControlShape::none;
}

std::vector<JointId> hidden_under_clip(const Skeleton& skeleton, std::vector<JointId> hidden) {
    for (const Joint& joint : skeleton.joints) {
        for (auto above = joint.parent; joint.deforms && above && !skeleton[*above].deforms;
             above = skeleton[*above].parent) {
            hidden.push_back(*above);
        }
    }
    std::ranges::sort(hidden);
    return hidden;
}

bool is_turned_by_ik(const Skeleton& skeleton, const Rigging& rigging, JointId joint) {
    return std::ranges::any_of(rigging.constraints, [&](const Constraint& constraint) {
        std::optional<JointId> link = constraint.owner;
        for (int count = 1; count < constraint.chain && link && link != joint; ++count) {
            link = skeleton[*link].parent;
        }
        return constraint.kind == ConstraintKind::ik && link == joint;
    });
}

Constraint fresh_constraint(const Skeleton& skeleton, JointId owner, ConstraintKind kind) {
    constexpr float usual_degrees = 45;
    Constraint constraint{.kind = kind, .owner = owner};
    const Vec3 ones{1, 1, 1};
    if (fields_of(kind).range) {
        constraint.space = ConstraintSpace::local;
        constraint.most = kind == ConstraintKind::limit_rotation ? ones * usual_degrees
                          : kind == ConstraintKind::limit_scale
                              ? ones * 2
                              : ones * distance(skeleton[owner].head, mean_tip(skeleton[owner]));
        constraint.least = kind == ConstraintKind::limit_scale ? ones / 2 : -constraint.most;
    }
    constraint.chain = skeleton[owner].parent ? 2 : 1;
    return constraint;
}

} // namespace weightroom
