#include "engine/pose.h"

#include <algorithm>

#include "engine/turns.h"

namespace weightroom {
namespace {

Affine turn_at_head(const Joint& joint, const Pose::Angles& angles) {
    const auto turn = [&](Axis axis) {
        return turn_about(joint.motion(axis).axis, angles[static_cast<std::size_t>(axis)]);
    };
    return turn_at(joint.head, turn(Axis::swing) * turn(Axis::bend) * turn(Axis::twist));
}

} // namespace

float Pose::degrees(JointId joint, Axis axis) const {
    const auto found = turned_.find(joint);
    return found == turned_.end() ? 0 : found->second[static_cast<std::size_t>(axis)];
}

void Pose::set(JointId joint, Axis axis, float degrees) {
    turned_[joint][static_cast<std::size_t>(axis)] = degrees;
    if (turned_[joint] == Angles{}) {
        turned_.erase(joint);
    }
}

Pose pose_of(const Turn& turn) {
    Pose pose;
    pose.set(turn.joint, turn.axis, turn.degrees);
    return pose;
}

Pose within_ranges(const Skeleton& skeleton, const Pose& pose) {
    Pose allowed = pose;
    std::erase_if(allowed.shifts, [](const auto& entry) { return entry.second == Shift{}; });
    std::erase_if(allowed.sliders, [](const auto& entry) { return entry.second == 0; });
    for (const auto& entry : pose.turned()) {
        for (const Axis axis : all_axes) {
            const Motion& motion = skeleton[entry.first].motion(axis);
            allowed.set(entry.first, axis,
                        std::clamp(pose.degrees(entry.first, axis), motion.min_degrees, motion.max_degrees));
        }
    }
    return allowed;
}

Pose between(const Pose& from, const Pose& to, float share) {
    const auto entry_of = [](const auto& map, const auto& key) {
        const auto found = map.find(key);
        return found != map.end() ? found->second : decltype(found->second){};
    };
    Pose pose;
    for (const Pose* end : {&from, &to}) {
        for (const auto& entry : end->turned()) {
            for (const Axis axis : all_axes) {
                pose.set(entry.first, axis,
                         std::lerp(from.degrees(entry.first, axis), to.degrees(entry.first, axis), share));
            }
        }
        for (const auto& entry : end->shifts) {
            const Shift a = entry_of(from.shifts, entry.first);
            const Shift b = entry_of(to.shifts, entry.first);
            pose.shifts[entry.first] = {lerp(a.move, b.move, share), lerp(a.turn, b.turn, share),
                                        lerp(a.scale, b.scale, share)};
        }
        for (const auto& entry : end->sliders) {
            pose.sliders[entry.first] =
                std::lerp(entry_of(from.sliders, entry.first), entry_of(to.sliders, entry.first), share);
        }
    }
    return pose;
}

Pose renumbered(const Pose& pose, std::span<const std::optional<JointId>> joints) {
    const auto heir = [&](JointId joint) { return joint < joints.size() ? joints[joint] : std::nullopt; };
    Pose result;
    result.sliders = pose.sliders;
    for (const auto& entry : pose.turned()) {
        for (const Axis axis : all_axes) {
            if (const auto joint = heir(entry.first)) {
                result.set(*joint, axis, pose.degrees(entry.first, axis));
            }
        }
    }
    for (const auto& [was, shift] : pose.shifts) {
        if (const auto joint = heir(was)) {
            result.shifts[*joint] = shift;
        }
    }
    return result;
}

Pose among_first(const Pose& pose, JointId count) {
    std::vector<std::optional<JointId>> kept(count);
    for (JointId joint = 0; joint < count; ++joint) {
        kept[joint] = joint;
    }
    return renumbered(pose, kept);
}

std::vector<Affine> skinning_matrices(const Skeleton& skeleton, const Pose& pose) {
    std::vector<Affine> matrices(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        if (const auto parent = skeleton[joint].parent) {
            matrices[joint] = matrices[*parent];
        }
        if (const auto found = pose.turned().find(joint); found != pose.turned().end()) {
            matrices[joint] = matrices[joint] * turn_at_head(skeleton[joint], found->second);
        }
    }
    return matrices;
}

Pose reach_toward(const Skeleton& skeleton, const Pose& pose, JointId joint, Vec3 grip, const Ray& pointer) {
    // A swing toward the viewer shortens the limb on screen, so it could soak up any pointer that is a little
    // too near the joint. This cost, in limb lengths for each squared radian, keeps a drag in the plane of
    // view.
    constexpr float swing_cost = 0.5F;
    const Joint& moved = skeleton[joint];
    const Affine above = moved.parent ? skinning_matrices(skeleton, pose)[*moved.parent] : Affine{};
    const float reach = distance(grip, moved.head);
    const Vec3 swing_axis = transform_direction(above, moved.motion(Axis::swing).axis);
    const float swing_hidden = length(cross(swing_axis, pointer.direction));
    const float first_swing = pose.degrees(joint, Axis::swing);
    const auto cost = [&](const Pose::Angles& angles) {
        const Vec3 at = transform_point(above * turn_at_head(moved, angles), grip);
        const Vec3 miss = cross(at - pointer.origin, pointer.direction);
        const float swung = to_radians(angles[1] - first_swing) * reach * swing_hidden;
        return dot(miss, miss) + swing_cost * swung * swung;
    };

    // Pattern search from the present angles, so that the limb never jumps to a far solution.
    constexpr float first_step_degrees = 8;
    constexpr int step_sizes = 8; // Down to a sixteenth of a degree.
    Pose::Angles best{pose.degrees(joint, Axis::bend), first_swing, pose.degrees(joint, Axis::twist)};
    for (int halvings = 0; halvings < step_sizes; ++halvings) {
        const float step = first_step_degrees / static_cast<float>(1 << halvings);
        for (bool improved = true; improved;) {
            improved = false;
            for (std::size_t trial = 0; trial < 4; ++trial) {
                const Motion& motion = moved.motions[trial / 2];
                Pose::Angles next = best;
                next[trial / 2] = std::clamp(best[trial / 2] + (trial % 2 == 0 ? step : -step),
                                             motion.min_degrees, motion.max_degrees);
                if (cost(next) < cost(best)) {
                    best = next;
                    improved = true;
                }
            }
        }
    }
    Pose result = pose;
    result.set(joint, Axis::bend, best[0]);
    result.set(joint, Axis::swing, best[1]);
    return result;
}

} // namespace weightroom
