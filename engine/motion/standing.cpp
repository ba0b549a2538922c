// Stands a figure up, whichever way its file had it, and finds its hinges and its soles.

#include <algorithm>

#include "engine/motion/physique.h"
#include "engine/rig/helpers.h"
#include "engine/rig/joint_name.h"
#include "engine/rig/motions.h"
#include "engine/turns.h"

namespace weightroom::motion {
namespace {

/// 2 for a figure whose legs hang down side by side along X.
float uprightness(const Physique& body) {
    if (!body.has_legs()) {
        return 0;
    }
    const Vec3 feet = lerp(body.legs[0]->end_place, body.legs[1]->end_place, 0.5F);
    const Vec3 across = body.skeleton[body.legs[0]->upper].head - body.skeleton[body.legs[1]->upper].head;
    return normalized(body.between_hips() - feet).y + normalized(across).x;
}

/// By the names of its thighs, and failing those by its toes.
bool faces_away(const Physique& body) {
    const JointName name(body.skeleton[body.legs[0]->upper].name);
    if (name.has({"left", "l", "right", "r"})) {
        return !name.has({"left", "l"});
    }
    constexpr float least_foot_share = 0.05F; // Of the leg. A shorter one may be only a guessed tip.
    const Vec3 feet =
        body.legs[0]->ball - body.legs[0]->end_place + body.legs[1]->ball - body.legs[1]->end_place;
    return feet.z / 2 < -least_foot_share * body.leg_length();
}

Physique stood_up(const Skeleton& skeleton, const Bounds& skin) {
    // A figure that is turned by 45° scores 1.7, so no other quarter turn can beat this.
    constexpr float plainly_upright = 1.75F;
    // Less than this is a modeller's stance, and not the way that the figure faces.
    constexpr float least_yaw_degrees = 15;
    constexpr Affine quarter_turn{.x = {0, 0, -1}, .z = {1, 0, 0}};
    constexpr std::array tilts{Affine{},
                               Affine{.y = {0, 0, -1}, .z = {0, 1, 0}},
                               Affine{.y = {0, 0, 1}, .z = {0, -1, 0}},
                               Affine{.x = {0, 1, 0}, .y = {-1, 0, 0}},
                               Affine{.x = {0, -1, 0}, .y = {1, 0, 0}},
                               Affine{.y = {0, -1, 0}, .z = {0, 0, -1}}};
    Physique as_given = physique_as_turned(skeleton, skin, {});
    Physique best = as_given;
    for (std::size_t trial = 1; trial < 2 * tilts.size() && uprightness(best) < plainly_upright; ++trial) {
        Physique other =
            physique_as_turned(skeleton, skin, (trial % 2 == 1 ? quarter_turn : Affine{}) * tilts[trial / 2]);
        if (other.has_arms() && uprightness(other) > uprightness(best)) {
            best = std::move(other);
        }
    }
    if (!best.has_legs() || !best.has_arms()) {
        return as_given;
    }
    const Vec3 across = best.skeleton[best.legs[0]->upper].head - best.skeleton[best.legs[1]->upper].head;
    if (const float yaw = degrees_about(upward, across, leftward); std::abs(yaw) > least_yaw_degrees) {
        best = physique_as_turned(skeleton, skin, compose({}, turn_about(upward, yaw)) * best.standing);
    }
    return best.has_legs() && faces_away(best)
               ? physique_as_turned(skeleton, skin, quarter_turn * quarter_turn * best.standing)
               : best;
}

/// A joint that carries only a rigid part deforms nothing, but is a limb all the same.
Skeleton with_rigid_limbs(Skeleton skeleton) {
    for (Joint& joint : skeleton.joints) {
        joint.deforms = joint.deforms || !(named_as_control(joint.name) || named_as_marker(joint.name));
    }
    return skeleton;
}

void find_hinges(Physique& body) {
    const auto has_motions = [](const Joint& joint) { return joint.motion(Axis::bend).moves(); };
    // Motions that were worked out for a figure that faced another way are wrong.
    if (body.standing != Affine{} ||
        std::none_of(body.skeleton.joints.begin(), body.skeleton.joints.end(), has_motions)) {
        infer_motions(body.skeleton, body.anatomy);
    }
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::optional<LimbJoints>* limb : {&body.arms[side], &body.legs[side]}) {
            if (*limb) {
                (*limb)->hinge = body.skeleton[(*limb)->lower].motion(Axis::bend).axis;
            }
        }
        if (std::optional<LimbJoints>& arm = body.arms[side]; arm && !arm->fingers.empty()) {
            const Vec3 away_from_thumb =
                body.skeleton[arm->fingers.front().front()].motion(Axis::bend).axis * sign_of_side(side);
            std::stable_sort(arm->fingers.begin(), arm->fingers.end(), [&](const auto& a, const auto& b) {
                return dot(body.skeleton[a.front()].head - body.skeleton[b.front()].head, away_from_thumb) <
                       0;
            });
        }
    }
}

/// From the skin that lies low down and beside the foot's bone.
void find_sole(LimbJoints& leg, const Physique& body, std::span<const Vec3> skin) {
    const Vec3 under{leg.end_place.x, body.ground, leg.end_place.z};
    const Vec3 foot = on_the_level(leg.ball - leg.end_place);
    const Vec3 along = dot(normalized(foot), onward) > 0 ? normalized(foot) : onward;
    const float height = leg.end_place.y - body.ground;
    const float reach = 2 * (length(foot) + height);
    float back = 0;
    float front = length(foot);
    for (const Vec3 position : skin) {
        const Vec3 offset = transform_point(body.standing, position) - under;
        if (offset.y < height / 3 && length(offset) < reach && length(cross(offset, along)) < height) {
            back = std::min(back, dot(offset, along));
            front = std::max(front, dot(offset, along));
        }
    }
    leg.heel = leg.end ? under + along * back : leg.end_place;
    leg.toe_end = leg.end ? under + along * front : leg.end_place;
}

} // namespace

bool named_as_marker(std::string_view name) {
    return JointName(name).has({"end", "leaf", "nub"});
}

Physique physique_of(const Mesh& mesh, const Skeleton& skeleton) {
    // The skin may be missing, or cover only the hands.
    const Bounds bones = bone_bounds(skeleton);
    const Bounds skin = mesh.positions.empty() ? bones : bounds_of(mesh.positions);
    const Bounds whole = skin.with(bones.low).with(bones.high);
    Physique body = stood_up(skeleton, whole);
    if (!body.has_legs()) {
        if (Physique rigid = stood_up(with_rigid_limbs(skeleton), whole); rigid.is_biped()) {
            body = std::move(rigid);
        }
    }
    find_hinges(body);
    body.ground =
        std::min(transform_point(body.standing, skin.low).y, transform_point(body.standing, skin.high).y);
    for (const std::optional<LimbJoints>& leg : body.legs) {
        body.ground = leg ? std::min({body.ground, leg->end_place.y, leg->ball.y}) : body.ground;
    }
    for (std::optional<LimbJoints>& leg : body.legs) {
        if (leg) {
            find_sole(*leg, body, mesh.positions);
        }
    }
    return body;
}

} // namespace weightroom::motion
