#include "engine/motion/cleanup.h"

#include <algorithm>
#include <ranges>

#include "engine/motion/contacts.h"
#include "engine/motion/puppet.h"
#include "engine/rig/flesh.h"
#include "engine/rig/helpers.h"

namespace weightroom::motion {
namespace {

/// With no skin to go by, a bone ends at its children, and a last one carries straight on.
void give_tips(Skeleton& skeleton) {
    constexpr float last_bone_share = 0.3F; // Of the bone before.
    const JointChain order = parents_first(skeleton);
    const std::vector<JointChain> children = children_of(skeleton);
    const float near = same_place_share * bone_bounds(skeleton).diagonal();
    for (const JointId index : std::views::reverse(order)) {
        Joint& joint = skeleton.joints[index];
        const bool marker = children[index].empty() && named_as_marker(joint.name);
        joint.deforms = !marker && !named_as_control(joint.name);
        for (const JointId child : children[index]) {
            const Joint& next = skeleton[child];
            if (!named_as_control(next.name)) {
                joint.tips.push_back(distance(next.head, joint.head) > near ? next.head : mean_tip(next));
            }
        }
        std::erase_if(joint.tips, [&](Vec3 tip) { return distance(tip, joint.head) <= near; });
        if (joint.tips.empty()) {
            const Vec3 before = joint.parent ? joint.head - skeleton[*joint.parent].head : Vec3{};
            joint.tips.push_back(joint.head +
                                 (length(before) > near ? before * last_bone_share : upward * near));
        }
    }
}

/// How many frames at the start hold a pose of their own, from which the motion jumps away. Usually none.
std::size_t calibration_frames(const Take& take) {
    constexpr std::size_t most_frames = 3;
    constexpr float held_degrees = 0.1F;
    constexpr float least_degrees = 30;
    constexpr float least_ratio = 6; // To the steps that follow. No body stops so suddenly.
    const auto step = [&](std::size_t frame) {
        float most = 0;
        for (std::size_t joint = 0; joint < take.frames[frame].size(); ++joint) {
            most = std::max(most, degrees_of(turn_in(take.frames[frame + 1][joint]) *
                                             reversed(turn_in(take.frames[frame][joint]))));
        }
        return most;
    };
    for (std::size_t held = 1; held <= most_frames && held + 1 < take.frames.size(); ++held) {
        if (const float jump = step(held - 1); jump > held_degrees) {
            return jump > std::max(least_degrees, least_ratio * step(held)) ? held : 0;
        }
    }
    return 0;
}

Skeleton posed_as(Skeleton skeleton, const std::vector<Affine>& frame) {
    for (JointId index = 0; index < skeleton.size(); ++index) {
        Joint& joint = skeleton.joints[index];
        joint.head = transform_point(frame[index], joint.head);
        for (Vec3& tip : joint.tips) {
            tip = transform_point(frame[index], tip);
        }
    }
    return skeleton;
}

/// Some skeletons rest with every bone along one axis, and are a body only in their frames.
bool is_a_body(const Physique& body) {
    return body.has_legs() && body.has_arms() &&
           body.skeleton[body.arms[0]->upper].head.y > body.between_hips().y;
}

bool is_even(const Physique& body) {
    constexpr float slack_share = 0.15F; // Of a leg. An actor's two sides differ by less.
    const auto mirrored = [&](const Sided<std::optional<LimbJoints>>& limbs) {
        const Vec3 a = limbs[0]->end_place - body.between_hips();
        const Vec3 b = limbs[1]->end_place - body.between_hips();
        return distance(a, {-b.x, b.y, b.z}) < slack_share * body.leg_length();
    };
    return is_a_body(body) && mirrored(body.arms) && mirrored(body.legs);
}

/// Returns the body at the best rest pose on offer, and makes the frames count from that.
Physique choose_rest(Performance& raw) {
    std::vector<std::vector<Affine>>& frames = raw.take.frames;
    const std::size_t calibration = calibration_frames(raw.take);
    std::vector<Affine> first = frames.front();
    Physique given = physique_of({}, raw.skeleton);
    Physique opening = physique_of({}, posed_as(raw.skeleton, first));
    std::fill_n(frames.begin(), calibration, frames[calibration]);
    if (is_a_body(given) ? calibration == 0 || !is_even(opening) : !is_a_body(opening)) {
        return given;
    }
    std::transform(first.begin(), first.end(), first.begin(), inverse);
    for (std::vector<Affine>& frame : frames) {
        for (std::size_t joint = 0; joint < frame.size(); ++joint) {
            frame[joint] = frame[joint] * first[joint];
        }
    }
    return opening;
}

void thin_out(Take& take) {
    // Frame times are rounded, so 60 may read as a little more.
    constexpr float most_frames_per_second = 60.5F;
    const auto stride = static_cast<std::size_t>(std::ceil(take.frames_per_second / most_frames_per_second));
    for (std::size_t kept = 1; stride > 1 && kept * stride < take.frames.size(); ++kept) {
        take.frames[kept] = std::move(take.frames[kept * stride]);
    }
    take.frames.resize((take.frames.size() + stride - 1) / stride);
    take.frames_per_second /= static_cast<float>(stride);
}

void carry(Take& take, const Affine& after, const Affine& before = {}) {
    for (std::vector<Affine>& frame : take.frames) {
        for (Affine& matrix : frame) {
            matrix = after * matrix * before;
        }
    }
}

/// A rest pose may lie along one axis while its frames stand along another.
void stand_frames(Take& take, const Physique& body) {
    carry(take, {}, inverse(body.standing));
    const Vec3 rest_up = transform_direction(inverse(body.standing), upward);
    Vec3 posture;
    for (const std::vector<Affine>& frame : take.frames) {
        posture += transform_direction(frame[*body.pelvis], upward);
    }
    Vec3 up = rest_up;
    for (const Vec3 axis : {upward, onward}) {
        // A Y-up figure that lies along Z is swimming.
        up = dot(rest_up, upward) < 0.5F && dot(posture, axis) > dot(posture, up) ? axis : up;
    }
    carry(take, dot(up, rest_up) > 0.5F ? body.standing : compose({}, turn_between(up, upward)));
}

void bring_home(Take& take, const Physique& body, bool floor_known) {
    // Of a leg. A clip that starts nearer than this was made for this rest pose.
    constexpr float astray_share = 0.6F;
    std::vector<float> clearances;
    for (const std::vector<Affine>& frame : take.frames) {
        float least = INFINITY;
        for (const std::optional<LimbJoints>& leg : body.legs) {
            for (const Vec3 place : {leg->end_place, leg->ball}) {
                least = std::min(least, transform_point(frame[leg->last()], place).y - place.y);
            }
        }
        clearances.push_back(least);
    }
    const float floor = usual_low(clearances);
    const Vec3 hips = body.between_hips();
    const Vec3 start = on_the_level(transform_point(take.frames.front()[*body.pelvis], hips) - hips);
    const float astray = floor_known ? astray_share * body.leg_length() : 0;
    carry(take, {.origin = (length(start) > astray ? -start : Vec3{}) -
                           upward * (std::abs(floor) > astray ? floor : 0)});
}

} // namespace

Performance cleaned_up(Performance raw, bool floor_known) {
    give_tips(raw.skeleton);
    Physique body = choose_rest(raw);
    thin_out(raw.take);
    if (body.has_legs()) {
        stand_frames(raw.take, body);
        bring_home(raw.take, body, floor_known);
    }
    return {std::move(body.skeleton), std::move(raw.take)};
}

} // namespace weightroom::motion
