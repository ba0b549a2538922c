#include <algorithm>
#include <limits>
#include <map>

#include "engine/rig/joint_name.h"
#include "engine/rig/mirror_plane.h"

namespace weightroom {
namespace {

/// How far from its mirrored place a twin may be, as a share of the model's size. Joints are placed by hand.
constexpr float joint_tolerance = 0.02F;

/// The name without its side, which twins share. Its numbers stay, to tell the joints of a finger apart.
std::string sideless(const std::string& name) {
    std::string key;
    const JointName parsed(name);
    for (const std::string& word : parsed.words()) {
        key += word == "l" || word == "r" || word == "left" || word == "right" ? "*" : word;
    }
    std::copy_if(name.begin(), name.end(), std::back_inserter(key),
                 [](char c) { return c >= '0' && c <= '9'; });
    return key;
}

} // namespace

std::vector<std::optional<JointId>> named_twins(const Skeleton& skeleton) {
    std::map<std::string, std::vector<JointId>> namesakes;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        namesakes[sideless(skeleton[joint].name)].push_back(joint);
    }
    std::vector<std::optional<JointId>> twin(skeleton.size());
    for (const auto& [key, joints] : namesakes) {
        if (joints.size() == 2 && key.find('*') != std::string::npos &&
            skeleton[joints[0]].name != skeleton[joints[1]].name) {
            twin[joints[0]] = joints[1];
            twin[joints[1]] = joints[0];
        }
    }
    return twin;
}

std::vector<std::optional<JointId>> pair_joints(const Skeleton& skeleton, const Plane& plane,
                                                float model_size) {
    const float tolerance = joint_tolerance * model_size;
    const std::vector<std::optional<JointId>> named = named_twins(skeleton);
    std::vector<std::optional<JointId>> twin(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        const Joint& own = skeleton[joint];
        float least = std::numeric_limits<float>::max();
        std::optional<JointId> best;
        for (JointId other = 0; other < skeleton.size() && !twin[joint]; ++other) {
            const float gap = distance(plane.reflected(own.head), skeleton[other].head);
            const bool parents_pair =
                skeleton[other].parent == (own.parent ? twin[*own.parent] : std::nullopt);
            const bool by_name =
                named[joint] == other && plane.side(own.head) * plane.side(skeleton[other].head) <= 0;
            const float cost = gap + distance(plane.reflected(mean_tip(own)), mean_tip(skeleton[other])) +
                               (parents_pair ? 0 : tolerance) + (by_name ? 0 : tolerance);
            // An IK handle lies on its hand, and must not take the other hand for its twin.
            const bool by_place = gap <= tolerance && own.deforms == skeleton[other].deforms;
            if (!twin[other] && (by_place || by_name) && cost < least) {
                least = cost;
                best = other;
            }
        }
        if (best) {
            twin[joint] = best;
            twin[*best] = joint;
        }
    }
    return twin;
}

} // namespace weightroom
