// Finds the limbs that a creature stands on.

#include <algorithm>

#include "engine/motion/stepping.h"
#include "engine/rig/flesh.h"
#include "engine/rig/helpers.h"

namespace weightroom {
namespace motion {
namespace {

/// Of the body's size. A limb lies further than this from the middle, and a tail does not.
constexpr float aside_share = 0.01F;
/// The rest are shares of a limb's length. A leg ends no higher above the ground than this.
constexpr float grounded_share = 0.2F;
/// A limb with no joint this far above its end only lies there.
constexpr float rise_share = 0.1F;
/// A first bone that is shorter than this belongs to the trunk.
constexpr float girdle_share = 0.12F;
/// A fang or a feeler is shorter than this share of the longest leg.
constexpr float stub_share = 0.4F;

class LegFinder {
public:
    explicit LegFinder(const Physique& body)
        : body_(body), skeleton_(body.skeleton), taken_(skeleton_.size()) {}

    std::vector<WalkingLeg> find() {
        std::vector<WalkingLeg> legs;
        for (const WalkingLeg& limb : grounded_limbs()) {
            // Toes share most of their way to the trunk, and legs at most a girdle.
            Leg own = limb.joints;
            std::erase_if(own, [&](JointId joint) { return taken_[joint]; });
            const WalkingLeg leg = own.empty() ? WalkingLeg{} : trimmed(measured(own, true));
            const std::size_t bones = leg.joints.size() - (leg.at_tip ? 0 : 1);
            if (!own.empty() && bones >= 2 && leg.length > limb.length / 2 &&
                (legs.empty() || leg.length > stub_share * legs.front().length)) {
                legs.push_back(leg);
                for (const JointId joint : limb.joints) {
                    taken_[joint] = true;
                }
            }
        }
        drop_shared_girdles(legs);
        return legs;
    }

private:
    WalkingLeg measured(const Leg& joints, bool to_tip) const {
        const Joint& last = skeleton_[joints.back()];
        const bool at_tip = to_tip && last.deforms;
        WalkingLeg leg{joints, at_tip, at_tip ? mean_tip(last) : last.head};
        Vec3 place = skeleton_[joints.front()].head;
        for (const JointId joint : joints) {
            leg.length += distance(place, skeleton_[joint].head);
            place = skeleton_[joint].head;
        }
        leg.length += distance(place, leg.foot);
        return leg;
    }

    /// The longest first.
    std::vector<WalkingLeg> grounded_limbs() const {
        const auto in_limb = [&](JointId joint) {
            return !named_as_control(skeleton_[joint].name) &&
                   std::abs(skeleton_[joint].head.x - body_.anatomy.middle_x) >
                       aside_share * body_.anatomy.size;
        };
        const std::vector<JointChain> children = children_of(skeleton_);
        std::vector<WalkingLeg> limbs;
        for (JointId end = 0; end < skeleton_.size(); ++end) {
            if (!in_limb(end) || std::any_of(children[end].begin(), children[end].end(), in_limb)) {
                continue;
            }
            Leg joints{end};
            for (auto at = skeleton_[end].parent; at && in_limb(*at) && skeleton_[*at].deforms;
                 at = skeleton_[*at].parent) {
                joints.insert(joints.begin(), *at);
            }
            const WalkingLeg limb = measured(joints, true);
            const auto raised = [&](JointId joint) {
                return skeleton_[joint].head.y - limb.foot.y > rise_share * limb.length;
            };
            if (limb.foot.y - body_.ground < grounded_share * limb.length &&
                std::any_of(joints.begin(), joints.end(), raised)) {
                limbs.push_back(limb);
            }
        }
        std::stable_sort(limbs.begin(), limbs.end(),
                         [](const auto& a, const auto& b) { return a.length > b.length; });
        return limbs;
    }

    /// From the first long bone to the first joint that is on the ground, below two bones at least.
    WalkingLeg trimmed(const WalkingLeg& limb) const {
        Leg joints = limb.joints;
        while (joints.size() > 2 &&
               distance(skeleton_[joints[0]].head, skeleton_[joints[1]].head) < girdle_share * limb.length) {
            joints.erase(joints.begin());
        }
        for (std::size_t at = 2; at < joints.size(); ++at) {
            const Vec3 head = skeleton_[joints[at]].head;
            // A last bone that points down is the end of a spike, and one that lies along the ground is a
            // foot.
            const Vec3 rest = limb.foot - head;
            const bool stands = length(on_the_level(rest)) > -2 * rest.y ||
                                length(rest) < girdle_share * limb.length ||
                                body_.anatomy.parts[joints[at]] == BodyPart::wrist;
            if (stands && head.y - body_.ground < grounded_share * limb.length) {
                joints.resize(at + 1);
                return measured(joints, false);
            }
        }
        return measured(joints, true);
    }

    /// The first leg found keeps all its way to the trunk, and a joint that carries another leg must not
    /// turn.
    void drop_shared_girdles(std::vector<WalkingLeg>& legs) const {
        for (WalkingLeg& leg : legs) {
            const auto carries_another = [&](JointId joint) {
                const std::vector<bool> carried = carried_by(skeleton_, joint);
                return std::any_of(legs.begin(), legs.end(), [&](const WalkingLeg& other) {
                    return &other != &leg && carried[other.joints.back()];
                });
            };
            while (leg.joints.size() > 2 && carries_another(leg.joints.front())) {
                leg = measured({leg.joints.begin() + 1, leg.joints.end()}, leg.at_tip);
            }
        }
    }

    const Physique& body_;
    const Skeleton& skeleton_;
    std::vector<bool> taken_;
};

WalkingLeg biped_leg(const Skeleton& skeleton, const LimbJoints& limb) {
    WalkingLeg leg{{limb.last()}, !limb.end, limb.end_place, limb.length};
    while (leg.joints.front() != limb.upper) {
        leg.joints.insert(leg.joints.begin(), *skeleton[leg.joints.front()].parent);
    }
    return leg;
}

} // namespace

std::vector<WalkingLeg> walking_legs(const Physique& body) {
    if (body.is_biped()) {
        return {biped_leg(body.skeleton, *body.legs[0]), biped_leg(body.skeleton, *body.legs[1])};
    }
    Sided<std::vector<WalkingLeg>> sides;
    for (const WalkingLeg& leg : LegFinder(body).find()) {
        sides[body.anatomy.side_of(leg.foot) > 0 ? 0 : 1].push_back(leg);
    }
    for (std::vector<WalkingLeg>& side : sides) {
        std::stable_sort(side.begin(), side.end(),
                         [](const auto& a, const auto& b) { return a.foot.z > b.foot.z; });
    }
    std::vector<WalkingLeg> legs;
    for (std::size_t rank = 0; rank < std::max(sides[0].size(), sides[1].size()); ++rank) {
        for (const std::vector<WalkingLeg>& side : sides) {
            if (rank < side.size()) {
                legs.push_back(side[rank]);
            }
        }
    }
    return legs;
}

} // namespace motion

std::vector<Leg> find_legs(const Mesh& mesh, const Skeleton& skeleton) {
    std::vector<Leg> legs;
    for (motion::WalkingLeg& leg : motion::walking_legs(motion::physique_of(mesh, skeleton))) {
        legs.push_back(std::move(leg.joints));
    }
    return legs;
}

} // namespace weightroom
