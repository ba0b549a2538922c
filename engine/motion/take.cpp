#include "engine/motion/take.h"

#include <algorithm>

#include "engine/io/nodes.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// The head goes in a straight line, so one that is planted in both frames stays planted between them.
Affine part_way(const Affine& from, const Affine& to, Vec3 head, float share) {
    if (share <= 0 || from == to) {
        return from;
    }
    const Node a = with_transform({}, from);
    const Node b = with_transform({}, to);
    Affine between = compose({}, slerp(a.rotation, b.rotation, share), lerp(a.scale, b.scale, share));
    between.origin = lerp(transform_point(from, head), transform_point(to, head), share) -
                     transform_direction(between, head);
    return between;
}

} // namespace

std::vector<Affine> matrices_at(const Take& take, const Skeleton& skeleton, float seconds) {
    const std::size_t last = take.frames.size() - 1;
    const float at = seconds > 0 ? std::min(seconds * take.frames_per_second, static_cast<float>(last)) : 0;
    const auto frame = static_cast<std::size_t>(at);
    const std::vector<Affine>& before = take.frames[frame];
    const std::vector<Affine>& after = take.frames[std::min(frame + 1, last)];
    std::vector<Affine> matrices(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        if (joint < before.size()) {
            matrices[joint] =
                part_way(before[joint], after[joint], skeleton[joint].head, at - static_cast<float>(frame));
        } else if (const auto parent = skeleton[joint].parent) {
            matrices[joint] = matrices[*parent];
        }
    }
    return matrices;
}

Take renumbered(Take take, const Renumbering& joints) {
    for (std::vector<Affine>& frame : take.frames) {
        std::vector<Affine> kept;
        for (std::size_t joint = 0; joint < std::min(frame.size(), joints.size()); ++joint) {
            if (const auto now = joints[joint]) {
                kept.resize(std::max<std::size_t>(kept.size(), *now + 1U));
                kept[*now] = frame[joint];
            }
        }
        frame = std::move(kept);
    }
    std::erase_if(take.footfalls,
                  [&](const Footfall& fall) { return fall.joint >= joints.size() || !joints[fall.joint]; });
    for (Footfall& fall : take.footfalls) {
        fall.joint = *joints[fall.joint];
    }
    return take;
}

Take transformed(Take take, const Affine& matrix) {
    if (matrix == Affine{}) {
        return take;
    }
    const Affine back = inverse(matrix);
    for (std::vector<Affine>& frame : take.frames) {
        for (Affine& joint : frame) {
            joint = matrix * joint * back;
        }
    }
    return take;
}

float foot_slide(const Take& take, const Skeleton& skeleton) {
    float farthest = 0;
    for (const Footfall& fall : take.footfalls) {
        const Vec3 place = fall.at_tip ? mean_tip(skeleton[fall.joint]) : skeleton[fall.joint].head;
        const Vec3 landed = transform_point(take.frames[fall.first][fall.joint], place);
        for (std::uint32_t frame = fall.first; frame <= fall.last; ++frame) {
            farthest =
                std::max(farthest, distance(transform_point(take.frames[frame][fall.joint], place), landed));
        }
    }
    return farthest;
}

} // namespace weightroom
