#include "engine/rig/helpers.h"

#include <algorithm>

#include "engine/rig/joint_name.h"

namespace weightroom {
namespace {

/// Shares of the model's size. A root on the ground lies no higher above the lowest skin or joint than this.
constexpr float ground_share = 0.02F;
/// Face joints sit on the skin or just off it; a target floats at least this far clear.
constexpr float floating_share = 0.05F;
/// Of a bone's length: far enough from a joint that lies on the skin to be plainly inside or outside.
constexpr float first_step_share = 0.05F;

class UseFinder {
public:
    UseFinder(const Skeleton& skeleton, const Flesh& flesh)
        : skeleton_(skeleton),
          flesh_(flesh),
          children_(children_of(skeleton)),
          size_(flesh.bounds().diagonal()),
          ground_(flesh.bounds().low.y) {
        // The skin may cover only the hands of a figure that is otherwise rigid parts.
        for (const Joint& joint : skeleton.joints) {
            ground_ = named_as_control(joint.name) ? ground_ : std::min(ground_, joint.head.y);
        }
    }

    /// `below_body` says whether any joint above this one deforms.
    JointUse use_of(JointId joint, bool below_body) const {
        if (named_as_control(skeleton_[joint].name) || (!below_body && is_ground_root(joint))) {
            return JointUse::control;
        }
        if (!children_[joint].empty()) {
            return JointUse::deforms;
        }
        if (JointName(skeleton_[joint].name).has({"end", "leaf", "nub", "endsite"})) {
            return JointUse::end_marker;
        }
        if (floats_clear(joint)) {
            return JointUse::control;
        }
        return below_body && ends_its_limb(joint) ? JointUse::end_marker : JointUse::deforms;
    }

private:
    bool is_ground_root(JointId joint) const {
        const Vec3 head = skeleton_[joint].head;
        if (!flesh_.holds_skeleton() || children_[joint].empty() || head.y > ground_ + ground_share * size_) {
            return false;
        }
        // The foot of a tree is on the ground too, but its bone runs up inside the trunk from the start.
        return std::none_of(children_[joint].begin(), children_[joint].end(), [&](JointId child) {
            const Vec3 along = skeleton_[child].head - head;
            return length(along) > same_place_share * size_ &&
                   flesh_.contains(head + along * first_step_share) && flesh_.contains(head + along / 2);
        });
    }

    bool floats_clear(JointId joint) const {
        const Vec3 head = skeleton_[joint].head;
        return flesh_.holds_skeleton() && flesh_.distance_to_skin(head) > floating_share * size_ &&
               !flesh_.contains(head);
    }

    /// Whether there is next to no skin beyond the joint for it to move.
    bool ends_its_limb(JointId joint) const {
        const auto parent = skeleton_[joint].parent;
        const Vec3 head = skeleton_[joint].head;
        const Vec3 bone = parent ? head - skeleton_[*parent].head : Vec3{};
        if (!flesh_.holds_skeleton() || length(bone) <= same_place_share * size_) {
            return false;
        }
        // "Tip" may also name the last bone of a finger or a tail. That is nearly as long as the one before,
        // and longer than the limb is thick.
        if (JointName(skeleton_[joint].name).has({"tip"})) {
            const float last_bone = std::max(0.75F * length(bone), 2 * flesh_.distance_to_skin(head - bone));
            return !flesh_.contains(head + normalized(bone) * last_bone);
        }
        if (!parent || children_[*parent].size() > 1) {
            return false;
        }
        const auto beyond = [&](Vec3 position) {
            return dot(position - head, normalized(bone)) > same_place_share * size_ &&
                   distance(position, head) < length(bone);
        };
        const std::vector<Vec3>& skin = flesh_.mesh().positions;
        return std::none_of(skin.begin(), skin.end(), beyond) &&
               !flesh_.contains(head + bone * first_step_share);
    }

    const Skeleton& skeleton_;
    const Flesh& flesh_;
    std::vector<std::vector<JointId>> children_;
    float size_;
    float ground_;
};

} // namespace

bool named_as_control(std::string_view name) {
    const JointName words(name);
    return words.has({"ik", "pole", "target", "control", "ctrl", "mch", "attach", "attachment", "prop",
                      "weapon", "neutralbone"}) ||
           words.has_ending({"slot", "socket"});
}

std::vector<JointUse> find_joint_uses(const Skeleton& skeleton, const Flesh& flesh) {
    const UseFinder finder(skeleton, flesh);
    std::vector<JointUse> uses(skeleton.size());
    std::vector<bool> below_body(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        const auto parent = skeleton[joint].parent;
        below_body[joint] = parent && (below_body[*parent] || uses[*parent] == JointUse::deforms);
        uses[joint] = finder.use_of(joint, below_body[joint]);
    }
    // A skeleton of nothing but helpers has been misread: its names mean something else.
    if (std::find(uses.begin(), uses.end(), JointUse::deforms) == uses.end()) {
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            uses[joint] =
                JointName(skeleton[joint].name).has({"neutralbone"}) ? JointUse::control : JointUse::deforms;
        }
    }
    return uses;
}

} // namespace weightroom
