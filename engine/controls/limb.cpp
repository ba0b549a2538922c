#include "engine/controls/limb.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/two_bone.h"
#include "engine/error.h"
#include "engine/text.h"
#include "engine/turns.h"

namespace weightroom::solving {
namespace {

/// Of a bone's length: two places that are nearer than this were meant as one.
constexpr float coincident_share = 1e-3F;

bool rides_along(const Joint& joint, const Bone& bone) {
    const bool only_twists = joint.motion(Axis::twist).moves() && !joint.motion(Axis::bend).moves() &&
                             !joint.motion(Axis::swing).moves();
    return only_twists ||
           std::all_of(bone.ik.begin(), bone.ik.end(), [](const IkFreedom& f) { return f.locked; });
}

/// In the bind pose. A forearm with several children has its tail among them, so there the hand's head stands
/// in.
Vec3 reaching_place(const Armature& armature, const Constraint& ik) {
    const Skeleton& skeleton = armature.skeleton;
    const Joint& owner = skeleton[ik.owner];
    if (const auto end = turned_end_of(armature, ik)) {
        const Vec3 head = skeleton[*end].head;
        const float near = coincident_share * distance(owner.head, head);
        const auto at_head = [&](Vec3 place) { return distance(place, head) <= near; };
        if (at_head(skeleton[*ik.target].head) ||
            std::any_of(owner.tips.begin(), owner.tips.end(), at_head)) {
            return head;
        }
    }
    return mean_tip(owner);
}

/// A limb that is plainly bent shows its own plane. A nearly straight one shows only noise, and takes the
/// plane of its joint's bend.
Vec3 hinge_of(const Armature& armature, const Limb& limb, std::span<const Affine> matrices) {
    // A knee or an elbow is often modelled several degrees astray. Of any other joint the bend is a guess.
    constexpr float one_way_plain_degrees = 20;
    constexpr float two_way_plain_degrees = 0.5F;
    const JointId joint = limb.middle_link();
    const Motion& bend = armature.skeleton[joint].motion(Axis::bend);
    const Vec3 upper = normalized(limb.middle() - limb.root());
    const Vec3 lower = limb.end() - limb.middle();
    const bool backward = -bend.min_degrees > 2 * bend.max_degrees;
    const bool one_way = backward || bend.max_degrees > -2 * bend.min_degrees;

    Vec3 meant = side_of_line(
        upper, transform_direction(matrices[limb.links.front()], backward ? -bend.axis : bend.axis));
    meant = meant == Vec3{} ? transform_direction(matrices[limb.links.front()],
                                                  bone_frame(armature, limb.links.front()).x)
                            : meant;
    const Vec3 shown = cross(upper, side_of_line(upper, lower));
    const float plain = one_way ? one_way_plain_degrees : two_way_plain_degrees;
    const float trust = shown == Vec3{} ? 0 : smoothstep(plain / 2, plain, degrees_between(upper, lower));
    return side_of_line(upper, rotate(turn_about(upper, trust * degrees_about(upper, meant, shown)), meant));
}

} // namespace

Limb limb_of(const Armature& armature, const Constraint& ik, std::span<const Affine> matrices) {
    const Skeleton& skeleton = armature.skeleton;
    const std::vector<JointId> chain = chain_of(skeleton, ik);
    Limb limb;
    limb.points.push_back(transform_point(matrices[ik.owner], reaching_place(armature, ik)));
    const float near = coincident_share * distance(posed_head(skeleton, matrices, chain.front()), limb.end());
    for (std::size_t at = chain.size(); at-- > 0;) {
        const JointId joint = chain[at];
        const Vec3 head = posed_head(skeleton, matrices, joint);
        if (!rides_along(skeleton[joint], armature.bones[joint]) && distance(head, limb.root()) > near) {
            limb.length += distance(head, limb.root());
            limb.links.insert(limb.links.begin(), joint);
            limb.points.insert(limb.points.begin(), head);
        }
    }
    if (!limb.links.empty()) {
        limb.hinge = hinge_of(armature, limb, matrices);
    }
    return limb;
}

Limb limb_at_rest(const Armature& armature, const Constraint& ik) {
    return limb_of(armature, ik, std::vector<Affine>(armature.skeleton.size()));
}

bool turns_end_of(const Skeleton& skeleton, const Constraint& rule, const Constraint& ik) {
    return ik.kind == ConstraintKind::ik && rule.kind == ConstraintKind::copy_rotation &&
           rule.space == ConstraintSpace::world && ik.target && rule.target == ik.target &&
           skeleton[rule.owner].parent == ik.owner;
}

std::optional<JointId> turned_end_of(const Armature& armature, const Constraint& ik) {
    for (const Constraint& rule : armature.constraints) {
        if (turns_end_of(armature.skeleton, rule, ik)) {
            return rule.owner;
        }
    }
    return std::nullopt;
}

const Constraint& constraint_at(const Armature& armature, std::size_t place) {
    if (place >= armature.constraints.size()) {
        throw InputError(fmt::format("There is no constraint {}: the armature has {}, numbered from 0.",
                                     place,
                                     counted(armature.constraints.size(), "constraint", "constraints")));
    }
    return armature.constraints[place];
}

} // namespace weightroom::solving
