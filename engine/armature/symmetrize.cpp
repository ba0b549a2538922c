#include <algorithm>
#include <utility>

#include "engine/armature/reshape_steps.h"
#include "engine/armature/side_names.h"
#include "engine/controls/solve.h"
#include "engine/error.h"

namespace weightroom {
namespace {

/// A joint with no side in its name is on the centre line within this share of the skeleton's size: about
/// 2 cm on a person, which is more than a hand misplaces a spine by and less than an eye is from the middle.
constexpr float centre_line_share = 0.01F;

/// A twin's own axes are the mirror images of the bone's, with X reversed. So a turn about Y or Z, and a move
/// along X, change their signs.
void reverse_range(float& least, float& most) {
    least = 0 - std::exchange(most, 0 - least);
}

BoneAxis twin_axis(BoneAxis axis) {
    return axis == BoneAxis::x ? BoneAxis::minus_x : axis == BoneAxis::minus_x ? BoneAxis::x : axis;
}

bool same_joint(const Joint& a, const Joint& b) {
    const auto same_motion = [](const Motion& one, const Motion& other) {
        return one.axis == other.axis && one.min_degrees == other.min_degrees &&
               one.max_degrees == other.max_degrees;
    };
    return a.name == b.name && a.parent == b.parent && a.head == b.head && a.tips == b.tips &&
           a.deforms == b.deforms && std::ranges::equal(a.motions, b.motions, same_motion);
}

std::vector<Constraint> owned_by(const Armature& armature, JointId joint) {
    std::vector<Constraint> owned = armature.constraints;
    std::erase_if(owned, [&](const Constraint& constraint) { return constraint.owner != joint; });
    return owned;
}

class Symmetrizer {
public:
    Symmetrizer(const Armature& given, float middle_x, bool from_positive_x)
        : given_(given.skeleton),
          armature_(given),
          middle_x_(middle_x),
          from_left_(from_positive_x),
          near_(centre_line_share * bounds_of_bones(given_).diagonal()),
          twins_(given_.size()) {}

    Armature run() {
        const std::vector<JointId> sources = pair_up();
        for (const JointId joint : sources) {
            name_pair(joint);
            mirror_bone(joint);
        }
        for (const JointId joint : sources) {
            const auto parent = given_[joint].parent;
            hang_joint(armature_.skeleton, twin(joint), parent ? std::optional(twin(*parent)) : std::nullopt);
            join_to_centre(joint);
            mirror_constraints(joint);
        }
        return std::move(armature_);
    }

private:
    Vec3 reflected(Vec3 place) const { return {2 * middle_x_ - place.x, place.y, place.z}; }
    /// How far toward the side that is copied.
    float outward(Vec3 place) const { return from_left_ ? place.x - middle_x_ : middle_x_ - place.x; }
    float outward(JointId joint) const {
        return outward(lerp(given_[joint].head, mean_tip(given_[joint]), 0.5F));
    }
    JointId twin(JointId joint) const { return twins_[joint].value_or(joint); }

    /// A spine that is misplaced is still no limb: it carries joints on both sides.
    bool on_centre_line(JointId index) const {
        const Joint& joint = given_[index];
        if (named_left(joint.name)) {
            return false;
        }
        const std::vector<bool> carried = carried_by(given_, index);
        float least = outward(joint.head);
        float most = least;
        for (JointId below = 0; below < given_.size(); ++below) {
            least = carried[below] ? std::min(least, outward(given_[below].head)) : least;
            most = carried[below] ? std::max(most, outward(given_[below].head)) : most;
        }
        const Vec3 bone = mean_tip(joint) - joint.head;
        const bool runs_outward = joint.tips.size() == 1 && std::abs(bone.x) > length(bone) / 2 &&
                                  std::abs(outward(mean_tip(joint))) > near_;
        return (least < -near_ && most > near_) || (std::abs(outward(joint.head)) <= near_ && !runs_outward);
    }

    std::optional<JointId> twin_by_name(JointId joint) const {
        const std::string wanted = other_side_name(given_[joint].name);
        for (JointId other = 0; other < given_.size() && wanted != given_[joint].name; ++other) {
            if (given_[other].name == wanted && !twins_[other]) {
                return other;
            }
        }
        return std::nullopt;
    }

    bool hang_alike(const Joint& a, const Joint& b) const {
        return a.parent && b.parent ? twin(*a.parent) == *b.parent : !a.parent && !b.parent;
    }

    /// The nearest that hangs where the twin would, and whose ends are within a bone's length in all.
    std::optional<JointId> twin_by_place(JointId index) const {
        const Joint& joint = given_[index];
        float least = std::max(distance(joint.head, mean_tip(joint)), 2 * near_);
        std::optional<JointId> best;
        for (JointId other = 0; other < given_.size(); ++other) {
            const float gap = distance(reflected(joint.head), given_[other].head) +
                              distance(reflected(mean_tip(joint)), mean_tip(given_[other]));
            if (gap < least && !twins_[other] && hang_alike(joint, given_[other]) && outward(other) < 0 &&
                !on_centre_line(other)) {
                least = gap;
                best = other;
            }
        }
        return best;
    }

    void pair(JointId a, JointId b) {
        twins_[a] = b;
        twins_[b] = a;
    }

    JointId append_twin() {
        expect_room_for(armature_, 1);
        armature_.skeleton.joints.emplace_back();
        armature_.bones.emplace_back();
        twins_.emplace_back();
        return static_cast<JointId>(twins_.size() - 1);
    }

    /// Gives the joints that are copied, parents first.
    std::vector<JointId> pair_up() {
        for (JointId joint = 0; joint < given_.size(); ++joint) {
            if (const auto other = twins_[joint] ? std::nullopt : twin_by_name(joint)) {
                pair(joint, *other);
            }
        }
        std::vector<JointId> sources;
        for (const JointId joint : parents_first(given_)) {
            const float lead = outward(joint) - (twins_[joint] ? outward(twin(joint)) : 0);
            const bool copied = lead == 0 ? named_left(given_[joint].name) == from_left_ : lead > 0;
            if (copied && !on_centre_line(joint)) {
                if (!twins_[joint]) {
                    const auto found = twin_by_place(joint);
                    pair(joint, found ? *found : append_twin());
                }
                sources.push_back(joint);
            }
        }
        return sources;
    }

    void name_pair(JointId joint) {
        Skeleton& skeleton = armature_.skeleton;
        const std::string& own = given_[joint].name;
        if (named_left(own) && skeleton[twin(joint)].name == other_side_name(own)) {
            return;
        }
        const std::string stem =
            named_left(own) ? own : with_side(given_, own.empty() ? "bone" : own, from_left_);
        skeleton.joints[joint].name.clear();
        skeleton.joints[twin(joint)].name.clear();
        std::string name = stem;
        for (int number = 2; name_is_taken(skeleton, name) || name_is_taken(skeleton, other_side_name(name));
             ++number) {
            name = numbered_name(stem, number);
        }
        skeleton.joints[twin(joint)].name = other_side_name(name);
        skeleton.joints[joint].name = std::move(name);
    }

    void mirror_bone(JointId joint) {
        const Joint& own = given_[joint];
        Joint& other = armature_.skeleton.joints[twin(joint)];
        other = {other.name, std::nullopt, reflected(own.head), own.tips, own.deforms, own.motions};
        for (Vec3& tip : other.tips) {
            tip = reflected(tip);
        }
        // A branching joint's tips follow its children's order, which the twin's need not share.
        if (twin(joint) < given_.size() &&
            std::ranges::is_permutation(other.tips, given_[twin(joint)].tips)) {
            other.tips = given_[twin(joint)].tips;
        }
        for (Motion& motion : other.motions) {
            motion.axis = {motion.axis.x, -motion.axis.y, -motion.axis.z};
        }
        Bone bone = armature_.bones[joint];
        bone.origin = armature_.bones[twin(joint)].origin;
        bone.roll_degrees = 0 - bone.roll_degrees;
        bone.collection = other_side_name(bone.collection);
        reverse_range(bone.ik[1].least_degrees, bone.ik[1].most_degrees);
        reverse_range(bone.ik[2].least_degrees, bone.ik[2].most_degrees);
        armature_.bones[twin(joint)] = std::move(bone);
    }

    /// A parent on the centre line that has a bone to the joint has one to its twin as well.
    void join_to_centre(JointId joint) {
        const auto parent = given_[joint].parent;
        if (!parent || twins_[*parent] || !tip_at(given_[*parent], given_[joint].head)) {
            return;
        }
        Joint above = armature_.skeleton[*parent];
        const Vec3 head = reflected(given_[joint].head);
        if (tip_at(above, head)) {
            return;
        }
        const auto old = twin(joint) < given_.size() ? tip_at(above, given_[twin(joint)].head) : std::nullopt;
        (old ? above.tips[*old] : above.tips.emplace_back()) = head;
        // Two bones straight out to the sides would leave it no direction.
        if (old || distance(mean_tip(above), above.head) > near_) {
            set_bone_ends(armature_, *parent, above.head, above.tips);
        }
    }

    Constraint mirrored(Constraint rule) const {
        rule.track = twin_axis(rule.track);
        rule.up = twin_axis(rule.up);
        rule.pole_degrees = 0 - rule.pole_degrees;
        if (rule.kind == ConstraintKind::limit_rotation) {
            reverse_range(rule.least.y, rule.most.y);
            reverse_range(rule.least.z, rule.most.z);
        } else if (rule.kind == ConstraintKind::limit_location) {
            reverse_range(rule.least.x, rule.most.x);
            const Vec3 across{rule.space == ConstraintSpace::world ? 2 * middle_x_ : 0, 0, 0};
            rule.least += across;
            rule.most += across;
        }
        return rule;
    }

    void mirror_constraints(JointId joint) {
        Renumbering across(twins_.size());
        for (std::size_t other = 0; other < across.size(); ++other) {
            across[other] = twin(static_cast<JointId>(other));
        }
        std::vector<Constraint> wanted = renumbered_constraints(owned_by(armature_, joint), across);
        for (Constraint& rule : wanted) {
            rule = mirrored(rule);
        }
        if (wanted != owned_by(armature_, twin(joint))) {
            std::erase_if(armature_.constraints,
                          [&](const Constraint& rule) { return rule.owner == twin(joint); });
            armature_.constraints.insert(armature_.constraints.end(), wanted.begin(), wanted.end());
        }
    }

    const Skeleton& given_;
    Armature armature_;
    float middle_x_;
    bool from_left_;
    float near_;
    Renumbering twins_;
};

} // namespace

std::size_t symmetrize_armature(Armature& armature, float middle_x, bool from_positive_x) {
    if (!std::isfinite(middle_x)) {
        throw InputError("The plane to mirror across is not a number. Give its place along X.");
    }
    Armature made = Symmetrizer(armature, middle_x, from_positive_x).run();
    check_constraints(made);
    std::size_t changed = made.bones.size() - armature.bones.size();
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        const bool same = same_joint(made.skeleton[joint], armature.skeleton[joint]) &&
                          made.bones[joint] == armature.bones[joint] &&
                          owned_by(made, joint) == owned_by(armature, joint);
        changed += same ? 0 : 1;
    }
    armature = std::move(made);
    return changed;
}

} // namespace weightroom
