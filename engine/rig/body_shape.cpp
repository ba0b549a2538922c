// Recognises a figure whose joints have no useful names.

#include <algorithm>

#include "engine/rig/body_parts.h"

namespace weightroom {
namespace {

using enum BodyPart;
using Chain = std::vector<JointId>;

/// Shares of the figure's height. A limb reaches further than this from the middle, and the trunk does not.
constexpr float sideways_share = 0.025F;
/// An arm or a leg is longer than this; an ear, a breast or a strap is not.
constexpr float limb_share = 0.2F;
/// A leg ends no higher above the soles than this.
constexpr float foot_share = 0.12F;

class Figure {
public:
    Figure(const Skeleton& skeleton, const Bounds& skin)
        : skeleton_(skeleton),
          skin_(skin),
          height_(skin.high.y - skin.low.y),
          longest_child_(skeleton.size()),
          reach_(skeleton.size()),
          parts_(skeleton.size()) {
        const Chain order = parents_first(skeleton);
        std::for_each(order.rbegin(), order.rend(), [this](JointId joint) { measure(joint); });
    }

    std::vector<BodyPart> parts() {
        std::vector<Chain> arms;
        std::vector<Chain> legs;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            if (starts_limb(joint)) {
                const Chain limb = chain_from(joint);
                const bool grounded = mean_tip(skeleton_[limb.back()]).y < skin_.low.y + foot_share * height_;
                (grounded ? legs : arms).push_back(limb);
            }
        }
        if (arms.size() == 2 && legs.size() == 2) {
            for (std::size_t side = 0; side < 2; ++side) {
                mark_limb(arms[side], {clavicle, shoulder, elbow, wrist, knuckle});
                mark_limb(legs[side], {pelvis, hip, knee, ankle, toe});
            }
            mark_trunk(skeleton_[arms.front().front()].parent.value_or(0));
        }
        return parts_;
    }

private:
    /// Children come first.
    void measure(JointId joint) {
        if (!skeleton_[joint].deforms) {
            return;
        }
        const Vec3 head = skeleton_[joint].head;
        if (!longest_child_[joint]) {
            reach_[joint] = distance(head, mean_tip(skeleton_[joint]));
        }
        if (const auto parent = skeleton_[joint].parent) {
            if (const float reach = reach_[joint] + distance(head, skeleton_[*parent].head);
                reach > reach_[*parent]) {
                reach_[*parent] = reach;
                longest_child_[*parent] = joint;
            }
        }
    }

    bool central(JointId joint) const {
        const Vec3 middle = lerp(skeleton_[joint].head, mean_tip(skeleton_[joint]), 0.5F);
        return std::abs(middle.x - skin_.centre().x) < sideways_share * height_;
    }

    bool starts_limb(JointId joint) const {
        const auto parent = skeleton_[joint].parent;
        return skeleton_[joint].deforms && parent && central(*parent) && !central(joint) &&
               reach_[joint] > limb_share * height_ && chain_from(joint).size() >= 2;
    }

    Chain chain_from(JointId joint) const {
        Chain chain;
        for (std::optional<JointId> at = joint; at; at = longest_child_[*at]) {
            chain.push_back(*at);
        }
        return chain;
    }

    /// The two longest bones in a row are the upper and the lower limb. `names` run from girdle to digits.
    void mark_limb(const Chain& limb, const std::array<BodyPart, 5>& names) {
        const auto bone = [&](std::size_t at) {
            const Joint& joint = skeleton_[limb[at]];
            return distance(joint.head,
                            at + 1 < limb.size() ? skeleton_[limb[at + 1]].head : mean_tip(joint));
        };
        std::size_t upper = 0;
        for (std::size_t at = 1; at + 1 < limb.size(); ++at) {
            upper = bone(at) + bone(at + 1) > bone(upper) + bone(upper + 1) ? at : upper;
        }
        if (upper + 2 < limb.size()) {
            const std::vector<bool> digits = carried_by(skeleton_, limb[upper + 2]);
            for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
                parts_[joint] = digits[joint] && skeleton_[joint].deforms ? names[4] : parts_[joint];
            }
        }
        for (std::size_t at = 0; at < std::min(limb.size(), upper + 3); ++at) {
            parts_[limb[at]] = at < upper ? names[0] : names[at - upper + 1];
        }
    }

    void mark_trunk(JointId chest) {
        JointId lowest = chest;
        for (std::optional<JointId> at = chest; at && skeleton_[*at].deforms; at = skeleton_[*at].parent) {
            parts_[*at] = spine;
            lowest = *at;
        }
        parts_[lowest] = pelvis;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            if (skeleton_[joint].parent == chest && skeleton_[joint].deforms && central(joint) &&
                skeleton_[joint].head.y > skeleton_[chest].head.y) {
                mark_neck(chain_from(joint));
            }
        }
    }

    /// The head is the joint with the longest bone, and what comes before it is neck.
    void mark_neck(const Chain& chain) {
        const auto bone = [&](JointId joint) {
            return distance(skeleton_[joint].head, mean_tip(skeleton_[joint]));
        };
        const auto skull = std::max_element(chain.begin() + (chain.size() > 1 ? 1 : 0), chain.end(),
                                            [&](JointId a, JointId b) { return bone(a) < bone(b); });
        std::for_each(chain.begin(), skull, [&](JointId joint) { parts_[joint] = neck; });
        parts_[*skull] = head;
    }

    const Skeleton& skeleton_;
    Bounds skin_;
    float height_;
    std::vector<std::optional<JointId>> longest_child_;
    std::vector<float> reach_; ///< The length of the longest chain of bones from each joint.
    std::vector<BodyPart> parts_;
};

} // namespace

std::vector<BodyPart> parts_by_shape(const Skeleton& skeleton, const Bounds& skin) {
    return Figure(skeleton, skin).parts();
}

} // namespace weightroom
