#include "engine/rig/motions.h"

#include <algorithm>
#include <numeric>

#include "engine/turns.h"

namespace weightroom {
namespace {

using enum BodyPart;

constexpr Vec3 left{1, 0, 0};
constexpr Vec3 up{0, 1, 0};
constexpr Vec3 forward{0, 0, 1};

struct Range {
    std::string_view label;
    float min_degrees = 0;
    float max_degrees = 0;
};

struct PartMotions {
    BodyPart part;
    std::array<Range, 3> ranges; ///< By Axis.
};

/// What a supple adult does in comfort, rounded. A shoulder's bend counts from the arm hanging, and an
/// elbow's, a knee's or a finger's from straight; the others count from the bind pose. The shoulder stops
/// short of overhead, where the clavicle takes over.
constexpr std::array part_motions{
    PartMotions{unknown, {{{"Bend", -45, 45}, {"Swing", -45, 45}, {"Twist", -45, 45}}}},
    PartMotions{pelvis, {{{"Tilt pelvis", -15, 15}, {"Rock pelvis", -15, 15}, {"Turn pelvis", -15, 15}}}},
    PartMotions{spine, {{{"Bend forward", -15, 30}, {"Lean sideways", -20, 20}, {"Twist trunk", -20, 20}}}},
    PartMotions{neck, {{{"Bow neck", -25, 30}, {"Lean neck", -20, 20}, {"Turn neck", -30, 30}}}},
    PartMotions{head, {{{"Nod", -25, 25}, {"Tilt head", -20, 20}, {"Turn head", -45, 45}}}},
    PartMotions{jaw, {{{"Open jaw", 0, 25}, {"Shift jaw", -5, 5}, {"Twist"}}}},
    PartMotions{clavicle, {{{"Shrug", -10, 30}, {"Shoulder forward", -20, 20}, {"Twist"}}}},
    PartMotions{shoulder, {{{"Raise arm", 15, 135}, {"Swing arm forward", -40, 80}, {"Twist arm", -70, 70}}}},
    PartMotions{elbow, {{{"Bend elbow", 0, 130}, {"Swing"}, {"Twist forearm", -80, 80}}}},
    PartMotions{wrist, {{{"Bend wrist", -60, 70}, {"Wave hand", -30, 20}, {"Twist wrist", -45, 45}}}},
    PartMotions{palm, {{{"Cup palm", -5, 15}, {"Spread palm", -5, 5}, {"Twist"}}}},
    PartMotions{knuckle, {{{"Curl finger", -20, 85}, {"Spread finger", -15, 15}, {"Twist"}}}},
    PartMotions{finger_middle, {{{"Curl finger", 0, 100}, {"Swing"}, {"Twist"}}}},
    PartMotions{finger_end, {{{"Curl fingertip", 0, 70}, {"Swing"}, {"Twist"}}}},
    PartMotions{thumb_base, {{{"Fold thumb", -15, 35}, {"Spread thumb", -20, 20}, {"Twist thumb", -15, 15}}}},
    PartMotions{thumb, {{{"Curl thumb", -10, 60}, {"Swing"}, {"Twist"}}}},
    PartMotions{hip, {{{"Lift leg", -25, 100}, {"Spread leg", -15, 45}, {"Twist leg", -40, 40}}}},
    PartMotions{knee, {{{"Bend knee", 0, 130}, {"Swing"}, {"Twist shin", -10, 10}}}},
    PartMotions{ankle, {{{"Point foot", -20, 45}, {"Turn foot", -15, 15}, {"Roll foot", -20, 20}}}},
    PartMotions{toe, {{{"Lift toes", -25, 50}, {"Swing"}, {"Twist"}}}},
    PartMotions{tail, {{{"Lift tail", -35, 35}, {"Wag tail", -35, 35}, {"Twist tail", -20, 20}}}},
    PartMotions{segment, {{{"Bend"}, {"Swing"}, {"Twist", -45, 45}}}}};

constexpr std::array<Range, 3> foreleg_ranges{
    {{"Swing foreleg", -45, 60}, {"Spread foreleg", -10, 25}, {"Twist foreleg", -20, 20}}};

/// The way that positive degrees move the bone's tip.
struct Aim {
    Vec3 bend_toward;
    Vec3 swing_toward;
    float bent_degrees = 0; ///< How far the bind pose is from where the bend's range counts.
};

struct Hand {
    Vec3 palm_out;
    Vec3 thumb_side;
};

/// The part of `direction` that is square to the unit vector `bone`, at unit length. Zero if next to none is.
Vec3 across(Vec3 bone, Vec3 direction) {
    // About 6°: any nearer to the bone, and a modeller's small errors would decide the result.
    constexpr float least_sine = 0.1F;
    const Vec3 part = direction - bone * dot(bone, direction);
    return length(part) > least_sine * length(direction) ? normalized(part) : Vec3{};
}

class Aimer {
public:
    Aimer(const Skeleton& skeleton, const Anatomy& body) : skeleton_(skeleton), body_(body) {}

    /// From the nearest joint above that is in another place. Zero for a root.
    Vec3 incoming(JointId joint) const {
        for (auto above = skeleton_[joint].parent; above && skeleton_[*above].deforms;
             above = skeleton_[*above].parent) {
            if (const Vec3 along = skeleton_[joint].head - skeleton_[*above].head; length(along) > 0) {
                return normalized(along);
            }
        }
        return {};
    }

    /// The line that the joint twists about. The trunk's runs up the middle, whatever branches from it.
    Vec3 direction(JointId index) const {
        const Joint& joint = skeleton_[index];
        const BodyPart part = body_.parts[index];
        Vec3 along = mean_tip(joint) - joint.head;
        if (part == head || (joint.tips.size() > 1 && (part == pelvis || part == spine || part == neck))) {
            along = body_.on_all_fours ? forward : up;
        }
        const float first_length = distance(joint.head, joint.tips.front());
        return length(along) > first_length / 100 ? normalized(along) : up;
    }

    float side(JointId joint) const {
        return body_.side_of(lerp(skeleton_[joint].head, mean_tip(skeleton_[joint]), 0.5F));
    }

    Aim aim(JointId joint) const {
        const Vec3 bone = direction(joint);
        const Vec3 out = left * side(joint);
        switch (body_.parts[joint]) {
            case pelvis:
            case spine:
            case neck:
            case head:
            case jaw:
            case ankle:
            case tail:
                return {cross(left, bone), out};
            case toe:
            case hip:
                return {cross(bone, left), out};
            case clavicle:
                return {up, forward};
            case shoulder:
                return body_.on_all_fours
                           ? Aim{forward, out}
                           : Aim{cross(forward, bone) * side(joint), forward, degrees_between(-up, bone)};
            case elbow:
                return hinge(joint, forward);
            case knee:
                return hinge(joint, -forward);
            case wrist:
            case palm:
            case knuckle:
            case finger_middle:
            case finger_end:
            case thumb_base:
            case thumb:
                return aim_in_hand(joint);
            default:
                return aim_unknown(joint);
        }
    }

private:
    /// A limb that is modelled plainly bent shows its own plane; a nearly straight one shows only noise.
    bool plainly_bent(JointId joint) const {
        constexpr float least_degrees = 20;
        const float degrees = degrees_between(incoming(joint), direction(joint));
        return incoming(joint) != Vec3{} && degrees > least_degrees && degrees < 180 - least_degrees;
    }

    Aim hinge(JointId joint, Vec3 usual) const {
        const Vec3 bone = direction(joint);
        const Vec3 upper = incoming(joint);
        const bool own_plane = plainly_bent(joint) && dot(bone - upper, usual) > 0;
        return flexed(joint, own_plane ? -upper : usual, left * side(joint));
    }

    Aim flexed(JointId joint, Vec3 toward, Vec3 swing_toward) const {
        const Vec3 bone = direction(joint);
        const Vec3 upper = incoming(joint);
        const Vec3 way = across(bone, toward);
        return {way, swing_toward,
                upper == Vec3{} ? 0 : to_degrees(std::atan2(-dot(upper, way), dot(upper, bone)))};
    }

    Aim aim_unknown(JointId joint) const {
        const Vec3 bone = direction(joint);
        const Vec3 out = left * side(joint);
        if (plainly_bent(joint) && skeleton_[joint].tips.size() == 1) {
            return {-incoming(joint), out + forward};
        }
        const bool upright = std::abs(bone.y) > std::max(std::abs(bone.x), std::abs(bone.z));
        return upright ? Aim{forward, out} : Aim{up, out + forward};
    }

    Aim aim_in_hand(JointId joint) const {
        const BodyPart part = body_.parts[joint];
        constexpr float standing_cosine = 0.5F; // Within 60° of straight down, a hand is a forefoot.
        if (body_.on_all_fours && part == wrist && direction(joint).y < -standing_cosine) {
            return {-forward, left * side(joint)};
        }
        const Hand hand = hand_at(wrist_of(joint));
        if (part == thumb || part == thumb_base) {
            // The thumb is turned on its side, so it closes across the palm.
            return {hand.palm_out / 2 - hand.thumb_side, hand.palm_out};
        }
        return part == wrist || part == palm ? Aim{hand.palm_out, hand.thumb_side}
                                             : flexed(joint, hand.palm_out, hand.thumb_side);
    }

    JointId wrist_of(JointId joint) const {
        const auto in_hand = [&](JointId at) { return body_.parts[at] >= palm && body_.parts[at] <= thumb; };
        for (auto above = skeleton_[joint].parent; above && in_hand(joint); above = skeleton_[joint].parent) {
            joint = *above;
        }
        return joint;
    }

    std::vector<Vec3> places_in(JointId wrist_joint, BodyPart part, bool at_tip) const {
        std::vector<Vec3> places;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            if (body_.parts[joint] == part && wrist_of(joint) == wrist_joint) {
                places.push_back((at_tip ? mean_tip(skeleton_[joint]) : skeleton_[joint].head) -
                                 skeleton_[wrist_joint].head);
            }
        }
        return places;
    }

    Hand hand_at(JointId wrist_joint) const {
        const auto sum = [](const std::vector<Vec3>& places) {
            return std::accumulate(places.begin(), places.end(), Vec3{});
        };
        const std::vector<Vec3> knuckles = places_in(wrist_joint, knuckle, false);
        const Vec3 along = knuckles.empty() ? direction(wrist_joint) : normalized(sum(knuckles));
        const Vec3 thumbs = sum(places_in(wrist_joint, thumb, false));
        // Hands are modelled with the thumb to the front, where nothing says otherwise.
        const Vec3 thumbward = across(along, thumbs) == Vec3{} ? forward : across(along, thumbs);
        Vec3 row;
        for (const Vec3 a : knuckles) {
            for (const Vec3 b : knuckles) {
                row = distance(a, b) > length(row) ? a - b : row;
            }
        }
        const Vec3 thumb_side = across(along, row == Vec3{}             ? thumbward
                                              : dot(row, thumbward) < 0 ? -row
                                                                        : row);
        const Vec3 left_palm = cross(along, thumb_side);
        // A hand on its own has no side, but its thumb and its fingertips lie toward the palm.
        const bool alone = std::find(body_.parts.begin(), body_.parts.end(), elbow) == body_.parts.end();
        const float curl = dot(thumbs + sum(places_in(wrist_joint, finger_end, true)), left_palm);
        const float handedness = alone && curl != 0 ? std::copysign(1.0F, curl) : side(wrist_joint);
        return {left_palm * handedness, thumb_side};
    }

    const Skeleton& skeleton_;
    const Anatomy& body_;
};

const std::array<Range, 3>& ranges_of(BodyPart part, const Anatomy& body) {
    if (part == shoulder && body.on_all_fours) {
        return foreleg_ranges;
    }
    return std::find_if(part_motions.begin(), part_motions.end(),
                        [&](const PartMotions& row) { return row.part == part; })
        ->ranges;
}

Motion motion_of(const Range& range, Vec3 axis, float already_degrees) {
    return {std::string(range.label), axis, std::min(0.0F, std::round(range.min_degrees - already_degrees)),
            std::max(0.0F, std::round(range.max_degrees - already_degrees))};
}

} // namespace

void infer_motions(Skeleton& skeleton, const Anatomy& body) {
    const Aimer aimer(skeleton, body);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const Vec3 bone = aimer.direction(joint);
        const Aim aim = aimer.aim(joint);
        Vec3 bend_way = across(bone, aim.bend_toward);
        for (const Vec3 otherwise : {up, forward}) {
            bend_way = bend_way == Vec3{} ? across(bone, otherwise) : bend_way;
        }
        const Vec3 bend_axis = cross(bone, bend_way);
        // An axis is mirrored the opposite way to a direction, so `side` settles whatever the aim leaves
        // open.
        const float side = aimer.side(joint);
        const Vec3 swing_way = bend_axis * (dot(bend_axis * side, aim.swing_toward) < 0 ? -side : side);
        const std::array<Range, 3>& ranges = ranges_of(body.parts[joint], body);
        skeleton.joints[joint].motions = {motion_of(ranges[0], bend_axis, aim.bent_degrees),
                                          motion_of(ranges[1], cross(bone, swing_way), 0),
                                          motion_of(ranges[2], bone * side, 0)};
    }
}

} // namespace weightroom
