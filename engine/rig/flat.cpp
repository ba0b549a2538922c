#include <algorithm>

#include "engine/rig/bones.h"
#include "engine/rig/joint_name.h"

namespace weightroom {
namespace {

/// The cosine of 60°. At rest, a limb or a finger turns less than this from one bone to the next.
constexpr float straight_enough = 0.5F;

JointId nearest_of(const Skeleton& skeleton, const std::vector<JointId>& candidates, Vec3 place) {
    return *std::min_element(candidates.begin(), candidates.end(), [&](JointId a, JointId b) {
        return distance(skeleton[a].head, place) < distance(skeleton[b].head, place);
    });
}

bool continues(const Skeleton& skeleton, JointId previous, Vec3 head) {
    const auto above = skeleton[previous].parent;
    return above && dot(normalized(skeleton[previous].head - skeleton[*above].head),
                        normalized(head - skeleton[previous].head)) > straight_enough;
}

bool named_as_finger(const Joint& joint) {
    return JointName(joint.name).has({"thumb", "finger", "index", "middle", "ring", "pinky", "little"});
}

} // namespace

void link_flat_skeleton(Skeleton& skeleton) {
    std::vector<JointId> order;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].parent) {
            return;
        }
        if (!named_as_control(skeleton[joint].name)) {
            order.push_back(joint);
        }
    }
    // Files list a chain from its base to its end, and then the next chain.
    std::vector<JointId> earlier;
    std::vector<bool> starts_chain(skeleton.size());
    for (std::size_t at = 1; at < order.size(); ++at) {
        earlier.push_back(order[at - 1]);
        const Vec3 head = skeleton[order[at]].head;
        JointId parent = earlier.back();
        if (!continues(skeleton, parent, head) && nearest_of(skeleton, earlier, head) != parent) {
            // A new chain hangs from something behind it, and never from a finger or the base of the chain
            // beside it.
            const Vec3 onward = at + 1 < order.size() ? skeleton[order[at + 1]].head - head : Vec3{};
            std::vector<JointId> behind{order.front()};
            std::copy_if(earlier.begin(), earlier.end(), std::back_inserter(behind), [&](JointId other) {
                return !starts_chain[other] && !named_as_finger(skeleton[other]) &&
                       dot(normalized(head - skeleton[other].head), normalized(onward)) > straight_enough;
            });
            parent = nearest_of(skeleton, behind, head);
            starts_chain[order[at]] = true;
        }
        skeleton.joints[order[at]].parent = parent;
    }
}

} // namespace weightroom
