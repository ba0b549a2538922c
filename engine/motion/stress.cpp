#include "engine/motion/stress.h"

#include <algorithm>

#include "engine/motion/actor.h"
#include "engine/motion/gestures.h"
#include "engine/motion/stepping.h"

namespace weightroom {
namespace motion {
namespace {

constexpr float stress_rate = 30; // Frames a second.

/// `pose` takes a puppet at rest, and the share of the loop that has gone by.
template <typename Poser>
Take looped(const Physique& body, float seconds, const Poser& pose) {
    Take take{.frames_per_second = stress_rate};
    const auto steps = static_cast<std::uint32_t>(seconds * stress_rate);
    const Puppet rest(body.skeleton);
    for (std::uint32_t frame = 0; frame <= steps; ++frame) {
        Puppet puppet = rest;
        pose(puppet, static_cast<float>(frame % steps) / static_cast<float>(steps));
        take.frames.push_back(puppet.matrices());
    }
    return take;
}

/// Up from 0 to 1 between the first two times, and down again between the last two.
float there_and_back(float time, const std::array<float, 4>& times) {
    return smoothstep(times[0], times[1], time) * smoothstep(times[3], times[2], time);
}

/// Puts the hips so far from their rest, with the feet where they were and the knees so far turned out.
void stand(Puppet& puppet, const Physique& body, Vec3 offset, float knees_out_degrees) {
    puppet.move(*body.pelvis, body.between_hips() + offset - between_hips(puppet, body));
    for (std::size_t side = 0; side < 2; ++side) {
        const LimbJoints& leg = *body.legs[side];
        puppet.orient(leg.upper, turn_about(upward, sign_of_side(side) * knees_out_degrees));
        reach_for(puppet, leg, leg.end_place);
        if (leg.end) {
            puppet.orient(*leg.end, {});
        }
    }
}

Take with_feet_down(Take take, const Physique& body) {
    for (const std::optional<LimbJoints>& leg : body.legs) {
        take.footfalls.push_back(
            {leg->last(), 0, static_cast<std::uint32_t>(take.frames.size() - 1), !leg->end});
    }
    return take;
}

/// Of a leg's length. Standing knees are a little bent, so that the hips are free to sway.
constexpr float at_ease_share = 0.008F;

Take squat(const Physique& body) {
    constexpr float knee_degrees = 125;
    const LimbJoints& leg = *body.legs[0];
    const Vec3 hip = body.skeleton[leg.upper].head;
    const float thigh = distance(hip, body.skeleton[leg.lower].head);
    const float shin = leg.length - thigh;
    const float span =
        std::sqrt(thigh * thigh + shin * shin + 2 * thigh * shin * std::cos(to_radians(knee_degrees)));
    // The hips sit back, so that the leaning trunk is over the feet.
    const Vec3 lowest{0, leg.end_place.y + span * 0.92F - hip.y, leg.end_place.z - span * 0.38F - hip.z};
    const auto pose = [&](Puppet& puppet, float time) {
        const float depth = there_and_back(time, {0.02F, 0.45F, 0.55F, 0.98F});
        pose_trunk(puppet, body, turn_about(leftward, 20 * depth), turn_about(leftward, 38 * depth),
                   turn_about(leftward, 8 * depth));
        stand(puppet, body, lowest * depth - upward * (at_ease_share * leg.length * (1 - depth)), 18 * depth);
        for (std::size_t side = 0; side < 2; ++side) {
            pose_arm(puppet, body, side,
                     blended(hanging_arm(body),
                             {.out = 8, .forward = 115, .elbow = 15, .palm = -60, .shrug = 8}, depth));
        }
    };
    return with_feet_down(looped(body, 3, pose), body);
}

/// Overhead, then hands to the shoulders, then far to the front with the forearms turned over.
Take reach(const Physique& body) {
    struct Key {
        float time = 0;
        ArmPose arm;
        Vec3 chest; ///< Degrees forward, and to the left.
    };
    const ArmPose hanging = hanging_arm(body);
    const ArmPose overhead{.out = 160, .forward = -8, .twist = 60, .elbow = 8, .palm = 10, .shrug = 28};
    const ArmPose ahead{.out = 2, .forward = 105, .twist = -10, .elbow = 5, .palm = -80, .shrug = 10};
    const std::array keys{
        Key{0, hanging},
        Key{0.27F, overhead, {-7, 0}},
        Key{0.33F, overhead, {-8, 0}},
        Key{0.54F, {.out = 30, .forward = 25, .twist = 15, .elbow = 130, .palm = 75}, {0, -12}},
        Key{0.72F, ahead, {16, 22}},
        Key{0.78F, ahead, {17, 24}},
        Key{1, hanging}};
    const auto pose = [&](Puppet& puppet, float time) {
        const auto next =
            std::find_if(keys.begin(), keys.end(), [&](const Key& key) { return key.time > time; });
        const Key& last = *(next - 1);
        const float share = smoothstep(last.time, next->time, time);
        const Vec3 lean = lerp(last.chest, next->chest, share);
        const Quat chest = turn_about(upward, lean.y) * turn_about(leftward, lean.x);
        pose_trunk(puppet, body, slerp({}, chest, 0.25F), chest, slerp({}, chest, 0.7F));
        stand(puppet, body, Vec3{0, -at_ease_share, -0.002F * lean.x} * body.leg_length(), 0);
        for (std::size_t side = 0; side < 2; ++side) {
            pose_arm(puppet, body, side, blended(last.arm, next->arm, share));
        }
    };
    return with_feet_down(looped(body, 5, pose), body);
}

/// The fingers close, the thumb closes over them, and the wrist bends each way.
std::optional<Take> fist(const Physique& body) {
    const std::vector<BodyPart>& parts = body.anatomy.parts;
    if (std::find(parts.begin(), parts.end(), BodyPart::finger_middle) == parts.end()) {
        return std::nullopt;
    }
    return looped(body, 3, [&](Puppet& puppet, float time) {
        const float fingers = there_and_back(time, {0.02F, 0.27F, 0.76F, 0.98F});
        const float thumb = there_and_back(time, {0.14F, 0.34F, 0.72F, 0.88F});
        const float wrist = there_and_back(time, {0.3F, 0.42F, 0.44F, 0.58F}) -
                            there_and_back(time, {0.44F, 0.6F, 0.62F, 0.8F});
        for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
            if (parts[joint] >= BodyPart::knuckle && parts[joint] <= BodyPart::finger_end) {
                curl(puppet, joint, 0.95F * fingers);
            } else if (parts[joint] == BodyPart::thumb_base || parts[joint] == BodyPart::thumb) {
                curl(puppet, joint, 0.7F * thumb);
            } else if (parts[joint] == BodyPart::wrist) {
                curl(puppet, joint, 0.55F * wrist);
            }
        }
    });
}

std::optional<Take> performed(const Physique& body, StressClip clip, const Filming& filming) {
    constexpr Gait easy{.stride = 1.35F, .lift = 0.05F};
    std::optional<Take> take;
    if (clip == StressClip::fist) {
        take = fist(body);
    } else if (body.is_biped() && (clip != StressClip::reach || body.has_arms())) {
        take = clip == StressClip::walk    ? biped_walk(body, easy, filming)
               : clip == StressClip::squat ? squat(body)
                                           : reach(body);
    }
    if (take) {
        take->name = title_of(clip);
        take = transformed(std::move(*take), inverse(body.standing));
    }
    return take;
}

} // namespace
} // namespace motion

std::string_view name_of(StressClip clip) {
    constexpr std::array<std::string_view, 4> names{"walk", "squat", "reach", "fist"};
    return names[static_cast<std::size_t>(clip)];
}

std::string_view title_of(StressClip clip) {
    constexpr std::array<std::string_view, 4> titles{"Walk", "Squat", "Reach", "Fist"};
    return titles[static_cast<std::size_t>(clip)];
}

std::optional<Take> stress_take(const Mesh& mesh, const Skeleton& skeleton, StressClip clip) {
    return motion::performed(motion::physique_of(mesh, skeleton), clip,
                             {.cycles = 1, .frames_per_second = motion::stress_rate, .travels = false});
}

Performance stress_performance(StressClip clip) {
    const motion::Physique actor = motion::physique_of({}, motion::actor_skeleton());
    return {actor.skeleton, *motion::performed(actor, clip, {})};
}

} // namespace weightroom
