#include "engine/motion/physique.h"

#include <algorithm>

#include "engine/io/spaces.h"
#include "engine/rig/flesh.h"
#include "engine/rig/twist.h"

namespace weightroom::motion {
namespace {

/// The joint, and all above it.
JointChain line_of(const Skeleton& skeleton, JointId joint) {
    JointChain line;
    for (std::optional<JointId> at = joint; at; at = skeleton[*at].parent) {
        line.push_back(*at);
    }
    return line;
}

bool hangs_from(const Skeleton& skeleton, JointId joint, JointId above) {
    const JointChain line = line_of(skeleton, joint);
    return std::find(line.begin() + 1, line.end(), above) != line.end();
}

class PhysiqueReader {
public:
    explicit PhysiqueReader(Physique& body)
        : body_(body),
          skeleton_(body.skeleton),
          parts_(body.anatomy.parts),
          order_(parents_first(body.skeleton)),
          children_(children_of(body.skeleton)) {}

    void read() {
        for (std::size_t side = 0; side < 2; ++side) {
            body_.arms[side] = limb(side, {BodyPart::shoulder, BodyPart::elbow, BodyPart::wrist});
            body_.legs[side] = limb(side, {BodyPart::hip, BodyPart::knee, BodyPart::ankle});
            if (body_.arms[side]) {
                complete_arm(*body_.arms[side]);
            }
            if (body_.legs[side]) {
                complete_leg(*body_.legs[side], side);
            }
        }
        read_trunk();
    }

private:
    /// Those of that part, the nearest to the root first.
    JointChain all(BodyPart part, std::optional<JointId> under = {}) const {
        JointChain found;
        std::copy_if(order_.begin(), order_.end(), std::back_inserter(found), [&](JointId joint) {
            return parts_[joint] == part && (!under || hangs_from(skeleton_, joint, *under));
        });
        return found;
    }

    static std::optional<JointId> first_of(const JointChain& joints) {
        return joints.empty() ? std::nullopt : std::optional(joints.front());
    }

    std::optional<JointId> nearest_above(JointId joint, BodyPart part) const {
        JointChain line = line_of(skeleton_, joint);
        std::erase_if(line, [&](JointId at) { return parts_[at] != part; });
        return first_of(line);
    }

    bool on_side(JointId joint, std::size_t side) const {
        return body_.anatomy.side_of(skeleton_[joint].head) == sign_of_side(side);
    }

    std::optional<LimbJoints> limb(std::size_t side, const std::array<BodyPart, 3>& parts) const {
        for (const JointId lower : all(parts[1])) {
            if (const auto upper = nearest_above(lower, parts[0]); upper && on_side(lower, side)) {
                LimbJoints found{.upper = *upper, .lower = lower, .end = first_of(all(parts[2], lower))};
                found.end = found.end ? found.end : only_unnamed_child(lower);
                measure(found);
                if (found.length > 0) {
                    return found;
                }
            }
        }
        return std::nullopt;
    }

    /// A hand may be called a fist, and a foot a paw.
    std::optional<JointId> only_unnamed_child(JointId joint) const {
        JointChain next = children_[joint];
        std::erase_if(next, [&](JointId child) {
            return !skeleton_[child].deforms || parts_[child] != BodyPart::unknown;
        });
        return next.size() == 1 ? first_of(next) : std::nullopt;
    }

    void measure(LimbJoints& limb) const {
        const Joint& lower = skeleton_[limb.lower];
        limb.end_place = limb.end ? skeleton_[*limb.end].head : mean_tip(lower);
        limb.length = distance(skeleton_[limb.upper].head, lower.head) + distance(lower.head, limb.end_place);
    }

    JointChain digit_from(JointId base) const {
        const auto in_digit = [&](JointId joint) {
            return parts_[joint] >= BodyPart::knuckle && parts_[joint] <= BodyPart::thumb;
        };
        JointChain digit{base};
        for (;;) {
            const JointChain& next = children_[digit.back()];
            const auto found = std::find_if(next.begin(), next.end(), in_digit);
            if (found == next.end()) {
                return digit;
            }
            digit.push_back(*found);
        }
    }

    void complete_arm(LimbJoints& arm) {
        for (const JointId joint : line_of(skeleton_, arm.upper)) {
            arm.girdle = parts_[joint] == BodyPart::clavicle ? joint : arm.girdle;
        }
        arm.twists = all(BodyPart::segment, arm.lower);
        if (arm.twists.empty() && arm.end) {
            arm.twists = twist_joints_of(skeleton_, *arm.end);
        }
        // Motion capture often twists the wrist at one joint and bends it at a second, in the same place.
        for (const JointId base : all(BodyPart::knuckle, arm.lower)) {
            if (arm.end && distance(skeleton_[base].head, arm.end_place) < same_place_share * arm.length) {
                parts_[base] = BodyPart::palm;
                arm.end = base;
            }
        }
        for (const JointId base : all(BodyPart::knuckle, arm.lower)) {
            arm.fingers.push_back(digit_from(base));
        }
        if (const auto base = first_of(all(BodyPart::thumb_base, arm.lower))) {
            arm.thumb = digit_from(*base);
        }
    }

    void complete_leg(LimbJoints& leg, std::size_t side) {
        for (const JointId foot : all(BodyPart::ankle)) {
            if (!leg.end && on_side(foot, side) && !nearest_above(foot, BodyPart::knee) &&
                !hangs_from(skeleton_, leg.lower, foot)) {
                leg.end = foot;
                skeleton_.joints[foot].parent = leg.lower;
                measure(leg);
            }
        }
        leg.ball = leg.end_place;
        if (leg.end) {
            leg.toes = all(BodyPart::toe, leg.end);
            std::erase_if(leg.toes,
                          [&](JointId toe) { return parts_[*skeleton_[toe].parent] == BodyPart::toe; });
            std::stable_sort(leg.toes.begin(), leg.toes.end(),
                             [&](JointId a, JointId b) { return skeleton_[a].head.z > skeleton_[b].head.z; });
            leg.ball = leg.toes.empty() ? mean_tip(skeleton_[*leg.end]) : skeleton_[leg.toes.front()].head;
        }
    }

    /// The lowest joint that carries them all.
    std::optional<JointId> meeting_of(const JointChain& joints) const {
        for (const JointId joint : joints.empty() ? joints : line_of(skeleton_, joints.front())) {
            if (std::all_of(joints.begin(), joints.end(),
                            [&](JointId other) { return hangs_from(skeleton_, other, joint); })) {
                return joint;
            }
        }
        return std::nullopt;
    }

    void read_trunk() {
        const auto tops = [](const Sided<std::optional<LimbJoints>>& limbs) {
            return limbs[0] && limbs[1] ? JointChain{limbs[0]->upper, limbs[1]->upper} : JointChain{};
        };
        body_.head = first_of(all(BodyPart::head));
        const std::optional<JointId> top = body_.head ? body_.head : meeting_of(tops(body_.arms));
        JointChain carried = tops(body_.legs);
        if (carried.empty()) {
            body_.pelvis = first_of(all(BodyPart::pelvis));
        } else {
            carried.push_back(body_.arms[0] ? body_.arms[0]->upper : top.value_or(carried.front()));
            body_.pelvis = meeting_of(carried);
        }
        if (!top || !body_.pelvis || !hangs_from(skeleton_, *top, *body_.pelvis)) {
            return;
        }
        const JointChain line = line_of(skeleton_, *top);
        for (auto at = std::find(line.rbegin(), line.rend(), *body_.pelvis) + 1; at != line.rend(); ++at) {
            if (*at != body_.head) {
                const bool in_neck = parts_[*at] == BodyPart::neck || !body_.neck.empty();
                (in_neck ? body_.neck : body_.spine).push_back(*at);
            }
        }
    }

    Physique& body_;
    Skeleton& skeleton_;
    std::vector<BodyPart>& parts_;
    JointChain order_;
    std::vector<JointChain> children_;
};

} // namespace

bool Physique::is_biped() const {
    if (!has_legs() || std::count(anatomy.parts.begin(), anatomy.parts.end(), BodyPart::knee) != 2) {
        return false;
    }
    const Vec3 trunk = has_arms() ? skeleton[arms[0]->upper].head - between_hips() : upward;
    return trunk.y > std::abs(trunk.z) / 2;
}

Bounds bone_bounds(const Skeleton& skeleton) {
    std::vector<Vec3> places;
    for (const Joint& joint : skeleton.joints) {
        if (joint.deforms) {
            places.push_back(joint.head);
            places.insert(places.end(), joint.tips.begin(), joint.tips.end());
        }
    }
    return places.empty() ? Bounds{} : bounds_of(places);
}

Physique physique_as_turned(const Skeleton& skeleton, const Bounds& skin, const Affine& turn) {
    Physique body{.standing = turn, .skeleton = turn == Affine{} ? skeleton : transformed(skeleton, turn)};
    const Vec3 corner = transform_point(turn, skin.low);
    body.anatomy =
        recognise_body(body.skeleton, Bounds{corner, corner}.with(transform_point(turn, skin.high)));
    PhysiqueReader(body).read();
    return body;
}

} // namespace weightroom::motion
