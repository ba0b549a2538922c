#include "engine/rig/twist.h"

#include <algorithm>

namespace weightroom {
namespace {

std::string twist_prefix(const Skeleton& skeleton, JointId driver) {
    return skeleton[driver].name + " twist ";
}

/// How far along the bone the twist joint of that index is.
float share_of(std::size_t index, std::size_t count) {
    return static_cast<float>(index + 1) / static_cast<float>(count + 1);
}

} // namespace

void add_twist_joints(Skeleton& skeleton, JointId driver, int count) {
    const JointId limb = skeleton[driver].parent.value();
    const Vec3 from = skeleton[limb].head;
    const Vec3 to = skeleton[driver].head;
    const Vec3 along = normalized(to - from);
    const Vec3 axis = dot(along, skeleton[driver].motion(Axis::twist).axis) < 0 ? -along : along;
    const auto total = static_cast<std::size_t>(count);
    for (std::size_t index = 0; index < total; ++index) {
        skeleton.joints.push_back({.name = twist_prefix(skeleton, driver) + std::to_string(index + 1),
                                   .parent = limb,
                                   .head = lerp(from, to, share_of(index, total)),
                                   .tips = {lerp(from, to, share_of(index + 1, total))},
                                   .deforms = false,
                                   .motions = {{{"Bend"}, {"Swing"}, {"Twist", axis}}}});
    }
}

std::vector<JointId> twist_joints_of(const Skeleton& skeleton, JointId driver) {
    const std::string prefix = twist_prefix(skeleton, driver);
    std::vector<JointId> joints;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].parent == skeleton[driver].parent && skeleton[joint].name.starts_with(prefix)) {
            joints.push_back(joint);
        }
    }
    return joints;
}

void split_along_twist(Weights& weights, const Mesh& mesh, const Skeleton& skeleton, JointId driver) {
    std::vector<JointId> chain = twist_joints_of(skeleton, driver);
    if (chain.empty()) {
        return;
    }
    const JointId limb = skeleton[driver].parent.value();
    chain.insert(chain.begin(), limb);
    const Vec3 from = skeleton[limb].head;
    const Vec3 bone = skeleton[driver].head - from;
    const auto spans = static_cast<float>(chain.size());
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        Influences& row = weights[vertex];
        const float weight = weight_of(row, limb);
        const float place =
            std::clamp(spans * dot(mesh.positions[vertex] - from, bone) / dot(bone, bone), 0.0F, spans - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(place), chain.size() - 2);
        const float onward = place - static_cast<float>(before);
        set_weight(row, limb, 0);
        set_weight(row, chain[before], weight * (1 - onward));
        set_weight(row, chain[before + 1], weight * onward);
    }
}

void drive_twist(Pose& pose, const Skeleton& skeleton, JointId driver) {
    const std::vector<JointId> joints = twist_joints_of(skeleton, driver);
    for (std::size_t index = 0; index < joints.size(); ++index) {
        pose.set(joints[index], Axis::twist,
                 pose.degrees(driver, Axis::twist) * share_of(index, joints.size()));
    }
}

} // namespace weightroom
