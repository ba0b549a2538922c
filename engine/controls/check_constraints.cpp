// Refusing constraints that cannot be solved.

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/solve.h"
#include "engine/error.h"
#include "engine/text.h"

namespace weightroom::solving {
namespace {

void check_joints_exist(const Skeleton& skeleton, const Constraint& constraint) {
    std::vector<JointId> joints = constraint.curve;
    joints.insert(joints.end(),
                  {constraint.owner, constraint.target.value_or(0), constraint.pole.value_or(0)});
    if (const JointId last = *std::max_element(joints.begin(), joints.end()); last >= skeleton.size()) {
        throw InputError(
            fmt::format("The {} constraint names joint {}, and the armature has {}. Choose one of those.",
                        title_of(constraint.kind), last, counted(skeleton.size(), "joint", "joints")));
    }
}

void check_settings(const Skeleton& skeleton, const Constraint& constraint) {
    const ConstraintFields fields = fields_of(constraint.kind);
    const auto refuse = [&](const std::string& why) {
        throw InputError(fmt::format(R"(The {} on "{}" {})", title_of(constraint.kind),
                                     skeleton[constraint.owner].name, why));
    };
    if (constraint.influence != saturated(constraint.influence)) {
        refuse(fmt::format("has an influence of {}. Give one from 0 to 1.", constraint.influence));
    }
    if (!std::isfinite(constraint.pole_degrees) || !std::isfinite(constraint.offset)) {
        refuse("has a pole angle or an offset that is not a number. Give it one.");
    }
    if (fields.chain && constraint.chain < 1) {
        refuse(fmt::format("has a chain of {} bones. Give it at least one.", constraint.chain));
    }
    if (const std::size_t bones = chain_of(skeleton, constraint).size();
        fields.chain && bones < static_cast<std::size_t>(constraint.chain)) {
        refuse(fmt::format(
            "has a chain of {} bones, and its limb has only {} up to the root. Shorten the chain.",
            constraint.chain, bones));
    }
    const std::array least{constraint.least.x, constraint.least.y, constraint.least.z};
    const std::array most{constraint.most.x, constraint.most.y, constraint.most.z};
    for (std::size_t axis = 0; fields.range && axis < 3; ++axis) {
        if (constraint.axes[axis] && !(least[axis] <= most[axis])) {
            refuse(fmt::format(
                "has a least {} of {}, which is above its most, {}. Swap them, or widen the range.",
                "XYZ"[axis], least[axis], most[axis]));
        }
    }
    if (fields.up && static_cast<int>(constraint.track) % 3 == static_cast<int>(constraint.up) % 3) {
        refuse("would point one axis both at the target and up. Choose another axis for up.");
    }
}

void check_freedoms(const Joint& joint, const Bone& bone) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const IkFreedom& freedom = bone.ik[axis];
        if (!(freedom.least_degrees <= freedom.most_degrees)) {
            throw InputError(fmt::format(
                R"(The IK limit about {} on "{}" has a least of {}°, which is above its most, {}°. )"
                "Swap them, or widen the range.",
                "XYZ"[axis], joint.name, freedom.least_degrees, freedom.most_degrees));
        }
    }
}

} // namespace
} // namespace weightroom::solving

namespace weightroom {

void check_constraints(const Armature& armature) {
    for (const Constraint& constraint : armature.constraints) {
        solving::check_joints_exist(armature.skeleton, constraint);
        solving::check_settings(armature.skeleton, constraint);
    }
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        solving::check_freedoms(armature.skeleton[joint], armature.bones[joint]);
    }
    if (const std::string links = solving::cycle_in_words(armature); !links.empty()) {
        throw InputError(fmt::format(
            "That makes a dependency cycle, so no joint in it could be placed first: {}. Break one link: a "
            "target must not hang from the bones that it drives.",
            links));
    }
}

} // namespace weightroom
