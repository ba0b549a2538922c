#include "engine/rig/kinship.h"

namespace weightroom {

Kinship::Kinship(const Skeleton& skeleton) : skeleton_(skeleton), depths_(skeleton.size()) {
    for (const JointId joint : parents_first(skeleton)) {
        const auto parent = skeleton[joint].parent;
        depths_[joint] = parent ? depths_[*parent] + 1 : 0;
    }
}

std::vector<JointId> Kinship::between(JointId a, JointId b) const {
    std::vector<JointId> over_a;
    std::vector<JointId> over_b;
    std::optional<JointId> at_a = a;
    std::optional<JointId> at_b = b;
    while (at_a != at_b) {
        const bool climb_a = at_a && (!at_b || depths_[*at_a] >= depths_[*at_b]);
        std::optional<JointId>& at = climb_a ? at_a : at_b;
        (climb_a ? over_a : over_b).push_back(*at);
        at = skeleton_[*at].parent;
    }
    over_a.insert(over_a.end(), over_b.begin(), over_b.end());
    return over_a;
}

} // namespace weightroom
