#include "engine/skeleton.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {

std::string_view name_of(Axis axis) {
    constexpr std::array<std::string_view, 3> names{"bend", "swing", "twist"};
    return names[static_cast<std::size_t>(axis)];
}

std::optional<Axis> axis_named(std::string_view name) {
    return value_named(all_axes, name);
}

JointId find_joint(const Skeleton& skeleton, std::string_view name_or_index) {
    std::vector<std::string_view> names;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].name == name_or_index) {
            return joint;
        }
        names.push_back(skeleton[joint].name);
    }
    if (names.empty()) {
        throw InputError(fmt::format("There is no joint \"{}\": the model has no skeleton.", name_or_index));
    }
    if (const auto index = index_written(name_or_index, skeleton.size())) {
        return static_cast<JointId>(*index);
    }
    throw InputError(fmt::format("There is no joint \"{}\".{} Give a joint's name, or an index from 0 to {}.",
                                 name_or_index, did_you_mean(name_or_index, names), skeleton.size() - 1));
}

std::string joint_key(const Skeleton& skeleton, JointId joint) {
    const std::string& name = skeleton[joint].name;
    return !name.empty() && find_joint(skeleton, name) == joint ? name : std::to_string(joint);
}

std::vector<JointId> parents_first(const Skeleton& skeleton) {
    std::vector<int> depth(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        for (auto above = skeleton[joint].parent; above; above = skeleton[*above].parent) {
            ++depth[joint];
        }
    }
    std::vector<JointId> order(skeleton.size());
    std::iota(order.begin(), order.end(), JointId{0});
    std::stable_sort(order.begin(), order.end(), [&](JointId a, JointId b) { return depth[a] < depth[b]; });
    return order;
}

std::vector<std::vector<JointId>> children_of(const Skeleton& skeleton) {
    std::vector<std::vector<JointId>> children(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (const auto parent = skeleton[joint].parent) {
            children[*parent].push_back(joint);
        }
    }
    return children;
}

std::vector<bool> carried_by(const Skeleton& skeleton, JointId joint) {
    std::vector<bool> carried(skeleton.size());
    for (const JointId other : parents_first(skeleton)) {
        const auto parent = skeleton[other].parent;
        carried[other] = other == joint || (parent && carried[*parent]);
    }
    return carried;
}

Vec3 nearest_on_bones(const Joint& joint, Vec3 point) {
    Vec3 nearest = joint.head;
    for (const Vec3 tip : joint.tips) {
        const Vec3 candidate = nearest_on_segment(point, joint.head, tip);
        if (dot(candidate - point, candidate - point) < dot(nearest - point, nearest - point)) {
            nearest = candidate;
        }
    }
    return nearest;
}

Vec3 mean_tip(const Joint& joint) {
    return std::accumulate(joint.tips.begin(), joint.tips.end(), Vec3{}) /
           static_cast<float>(joint.tips.size());
}

} // namespace weightroom
