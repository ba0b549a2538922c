#include "assets/characters/skeletons.h"

#include <utility>

#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 left{1, 0, 0};
constexpr Vec3 up{0, 1, 0};
constexpr Vec3 forward{0, 0, 1};

using Motions = std::array<Motion, 3>;

/// A joint whose bone ends at `tip`.
JointId add(Skeleton& skeleton, std::string name, std::optional<JointId> parent, Vec3 head, Vec3 tip,
            Motions motions) {
    skeleton.joints.push_back({std::move(name), parent, head, {tip}, true, std::move(motions)});
    return static_cast<JointId>(skeleton.size() - 1);
}

Motions spine_motions(float bend_back, float bend_forward, float lean, float twist) {
    return {{{"Bend forward", left, -bend_back, bend_forward},
             {"Lean sideways", -forward, -lean, lean},
             {"Twist", up, -twist, twist}}};
}

/// `frame` has Y along the bone and Z out of its back.
Motions digit_motions(const Affine& frame, float straighten, float curl, float spread) {
    return {{{"Curl", -frame.x, -straighten, curl},
             {"Spread", -frame.z, spread > 0 ? -spread : 0, spread},
             {"Twist", frame.y, 0, 0}}};
}

void add_thumb(Skeleton& skeleton, JointId parent, const Affine& hand) {
    constexpr std::array<float, 3> straighten{20, 10, 15};
    constexpr std::array<float, 3> curl{35, 55, 80};
    constexpr std::array<float, 3> spread{30, 10, 0};
    for (std::size_t bone = 0; bone < 3; ++bone) {
        const Vec3 head = transform_point(hand, thumb_points[bone]);
        const Vec3 end = transform_point(hand, thumb_points[bone + 1]);
        const Affine frame = frame_at(head, end - head, transform_direction(hand, thumb_back));
        parent = add(skeleton, "thumb_0" + std::to_string(bone + 1) + ".L", parent, head,
                     bone == 2 ? lerp(head, end, 0.85F) : end,
                     digit_motions(frame, straighten[bone], curl[bone], spread[bone]));
    }
}

void add_finger(Skeleton& skeleton, JointId parent, const Affine& hand, const Finger& finger) {
    constexpr std::array<float, 3> straighten{25, 5, 5};
    constexpr std::array<float, 3> curl{90, 90, 70};
    constexpr std::array<float, 3> spread{15, 0, 0};
    const Affine frame = hand * finger.frame();
    Vec3 head = frame.origin;
    for (std::size_t bone = 0; bone < 3; ++bone) {
        const Vec3 tip = head + frame.y * (finger.lengths[bone] * (bone == 2 ? 0.85F : 1));
        parent = add(skeleton, std::string(finger.name) + "_0" + std::to_string(bone + 1) + ".L", parent,
                     head, tip, digit_motions(frame, straighten[bone], curl[bone], spread[bone]));
        head = tip;
    }
}

void add_hand(Skeleton& skeleton, JointId forearm, const Affine& frame) {
    const JointId hand = add(skeleton, "hand.L", forearm, frame.origin, {},
                             {{{"Bend wrist", -frame.x, -65, 75},
                               {"Tilt sideways", -frame.z, -30, 20},
                               {"Twist", frame.y, -80, 80}}});
    add_thumb(skeleton, hand, frame);
    skeleton.joints[hand].tips.clear();
    for (const Finger& finger : fingers) {
        add_finger(skeleton, hand, frame, finger);
        skeleton.joints[hand].tips.push_back(transform_point(frame, finger.knuckle));
    }
}

void add_arm(Skeleton& skeleton, JointId chest) {
    const Affine upper = upper_arm_frame();
    const Affine fore = forearm_frame();
    const Affine hand = hand_frame();
    const JointId clavicle =
        add(skeleton, "clavicle.L", chest, {0.025F, 1.44F, 0.025F}, upper.origin,
            {{{"Shrug", forward, -10, 35}, {"Swing forward", -up, -20, 25}, {"Twist", left, 0, 0}}});
    const JointId upper_arm = add(
        skeleton, "upperarm.L", clavicle, upper.origin, fore.origin,
        {{{"Raise arm", forward, -30, 90}, {"Swing forward", -up, -40, 110}, {"Twist", upper.y, -80, 70}}});
    const JointId forearm = add(
        skeleton, "forearm.L", upper_arm, fore.origin, hand.origin,
        {{{"Bend elbow", -fore.z, -12, 130}, {"Swing sideways", fore.x, 0, 0}, {"Twist", fore.y, -85, 80}}});
    add_hand(skeleton, forearm, hand);
}

void add_leg(Skeleton& skeleton, JointId pelvis) {
    const Affine sole = foot_frame();
    const Vec3 ball = transform_point(sole, {0, 0.02F, 0.135F});
    const JointId thigh = add(skeleton, "thigh.L", pelvis, hip_centre, knee_centre,
                              {{{"Raise leg", -left, -20, 110},
                                {"Swing out", forward, -20, 45},
                                {"Twist", normalized(hip_centre - knee_centre), -35, 45}}});
    const JointId shin = add(skeleton, "shin.L", thigh, knee_centre, ankle_centre,
                             {{{"Bend knee", left, 0, 130},
                               {"Swing sideways", forward, 0, 0},
                               {"Twist", normalized(knee_centre - ankle_centre), -10, 10}}});
    const JointId foot =
        add(skeleton, "foot.L", shin, ankle_centre, ball,
            {{{"Point foot", sole.x, -20, 50}, {"Turn out", up, -20, 20}, {"Roll", sole.z, -30, 15}}});
    add(skeleton, "toe.L", foot, ball, transform_point(sole, {-0.003F, 0.01F, 0.19F}),
        {{{"Lift toes", -sole.x, -30, 60}, {"Swing sideways", up, 0, 0}, {"Twist", sole.z, 0, 0}}});
}

void add_creature_leg(Skeleton& skeleton, JointId thorax, const CreatureLeg& leg, const std::string& ending) {
    const std::array<Vec3, 5> at = leg.places();
    const Vec3 lift = cross(leg.outward(), up); // A turn about this raises whatever lies farther out.
    const auto along = [&](std::size_t bone) { return normalized(at[bone + 1] - at[bone]); };
    JointId joint =
        add(skeleton, "coxa" + ending, thorax, at[0], at[1],
            {{{"Raise leg", lift, -15, 15}, {"Swing forward", -up, -25, 25}, {"Twist", along(0), 0, 0}}});
    joint =
        add(skeleton, "thigh" + ending, joint, at[1], at[2],
            {{{"Raise leg", lift, -45, 25}, {"Swing forward", -up, -30, 30}, {"Twist", along(1), -15, 15}}});
    joint = add(skeleton, "shin" + ending, joint, at[2], at[3],
                {{{"Bend knee", -lift, -70, 35},
                  {"Swing sideways", cross(lift, along(2)), 0, 0},
                  {"Twist", along(2), 0, 0}}});
    add(skeleton, "foot" + ending, joint, at[3], at[4],
        {{{"Point foot", -lift, -25, 50}, {"Turn forward", -up, -20, 20}, {"Roll", along(3), 0, 0}}});
}

/// Appends the twin of each joint from `first` on.
void add_right_side(Skeleton& skeleton, JointId first) {
    const JointId end = skeleton.size();
    for (JointId joint = first; joint < end; ++joint) {
        Joint twin = skeleton[joint];
        twin.name.back() = 'R';
        if (twin.parent && *twin.parent >= first) {
            twin.parent = static_cast<JointId>(*twin.parent + end - first);
        }
        twin.head.x = -twin.head.x;
        for (Vec3& tip : twin.tips) {
            tip.x = -tip.x;
        }
        // A mirror reverses the sense of a turn as well as reflecting its axis.
        for (Motion& motion : twin.motions) {
            motion.axis = {motion.axis.x, -motion.axis.y, -motion.axis.z};
        }
        skeleton.joints.push_back(twin);
    }
}

} // namespace

Skeleton human_skeleton() {
    constexpr std::array spine{Vec3{0, 0.95F, -0.01F},  Vec3{0, 1.05F, -0.005F}, Vec3{0, 1.16F, -0.008F},
                               Vec3{0, 1.28F, -0.018F}, Vec3{0, 1.49F, -0.03F},  Vec3{0, 1.61F, -0.005F},
                               Vec3{0, 1.75F, 0}};
    Skeleton skeleton;
    const JointId pelvis = add(skeleton, "pelvis", {}, spine[0], spine[1], spine_motions(20, 30, 15, 45));
    JointId joint = add(skeleton, "spine_01", pelvis, spine[1], spine[2], spine_motions(15, 30, 15, 10));
    joint = add(skeleton, "spine_02", joint, spine[2], spine[3], spine_motions(10, 25, 15, 15));
    const JointId chest = add(skeleton, "chest", joint, spine[3], spine[4], spine_motions(10, 20, 10, 20));
    joint = add(skeleton, "neck", chest, spine[4], spine[5], spine_motions(35, 35, 30, 35));
    add(skeleton, "head", joint, spine[5], spine[6], spine_motions(25, 20, 15, 45));
    const JointId first_left = skeleton.size();
    add_arm(skeleton, chest);
    add_leg(skeleton, pelvis);
    add_right_side(skeleton, first_left);
    return skeleton;
}

Skeleton hand_skeleton(float forearm_y) {
    Skeleton skeleton;
    const JointId forearm =
        add(skeleton, "forearm.L", {}, {0, forearm_y, 0}, {},
            {{{"Bend elbow", -forward, 0, 0}, {"Swing sideways", left, 0, 0}, {"Twist", up, -85, 80}}});
    add_hand(skeleton, forearm, {});
    return skeleton;
}

Skeleton tube_skeleton() {
    constexpr Vec3 middle{0, tube_height / 2, 0};
    Skeleton skeleton;
    const JointId lower =
        add(skeleton, "lower", {}, {0, tube_radius, 0}, middle,
            {{{"Lean sideways", -forward, -45, 45}, {"Lean forward", left, 0, 0}, {"Twist", up, 0, 0}}});
    add(skeleton, "upper", lower, middle, {0, tube_height - tube_radius, 0},
        {{{"Bend sideways", -forward, -120, 120}, {"Bend forward", left, 0, 0}, {"Twist", up, -180, 180}}});
    return skeleton;
}

Skeleton creature_skeleton() {
    constexpr Vec3 neck{0, 0.25F, 0.27F};
    constexpr Vec3 waist{0, 0.27F, -0.22F};
    Skeleton skeleton;
    const JointId thorax = add(skeleton, "thorax", {}, {0, 0.26F, 0}, neck, spine_motions(15, 15, 15, 30));
    skeleton.joints[thorax].tips.push_back(waist);
    add(skeleton, "abdomen", thorax, waist, {0, 0.24F, -0.46F},
        {{{"Lift tail", left, -15, 20}, {"Swing sideways", up, -15, 15}, {"Twist", forward, 0, 0}}});
    const JointId head = add(skeleton, "head", thorax, neck, {0, 0.24F, 0.41F},
                             {{{"Nod", left, -25, 25}, {"Turn", up, -30, 30}, {"Twist", forward, -20, 20}}});
    const JointId first_left = skeleton.size();
    const Vec3 feeler = normalized(antenna_places[1] - antenna_places[0]);
    add(skeleton, "antenna.L", head, antenna_places[0], antenna_places[1],
        {{{"Dip", left, -30, 30}, {"Swing out", -forward, -20, 30}, {"Twist", feeler, 0, 0}}});
    for (std::size_t pair = 0; pair < creature_legs.size(); ++pair) {
        add_creature_leg(skeleton, thorax, creature_legs[pair], "_" + std::to_string(pair + 1) + ".L");
    }
    add_right_side(skeleton, first_left);
    return skeleton;
}

} // namespace weightroom::modelling
