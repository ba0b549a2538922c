#include "engine/motion/walk.h"

#include <algorithm>
#include <ranges>

#include "engine/error.h"
#include "engine/motion/stepping.h"

namespace weightroom {
namespace motion {
namespace {

/// Of a leg's length: as straight as it is in comfort, and the most that the body crouches for a long stride.
constexpr float comfort_share = 0.97F;
constexpr float most_crouch_share = 0.12F;
/// Likewise: how far it carries its belly above the ground.
constexpr float belly_share = 0.08F;
/// Of its distance from under the hip: the most that a foot is drawn in, for the same reason.
constexpr float most_drawn_share = 0.2F;
/// A sprawling leg that swung further than this from its rest would cross its neighbour.
constexpr float most_yaw_degrees = 50;

/// IK for any number of bones. All the joints open or close together, so the leg keeps its modelled shape.
class FoldingLeg {
public:
    FoldingLeg(const Physique& body, const WalkingLeg& leg)
        : leg_(leg), hip_(body.skeleton[leg.joints.front()].head) {
        sprawls_ = length(on_the_level(leg.foot - hip_)) > (hip_.y - leg.foot.y) / 2;
        const Joint& last = body.skeleton[leg.joints.back()];
        const Vec3 foot = mean_tip(last) - last.head;
        has_sole_ = !leg.at_tip && (!sprawls_ || (last.deforms && length(on_the_level(foot)) > -2 * foot.y));
        for (std::size_t at = 1; at < leg.joints.size() - (leg.at_tip ? 0 : 1); ++at) {
            add_hinge(body, at);
        }
    }

    Vec3 hip() const { return hip_; }

    /// The body has moved, and not turned.
    void reach(Puppet& puppet, Vec3 target) const {
        Vec3 way = target - puppet.head_of(leg_.joints.front());
        if (sprawls_) {
            const float wanted = degrees_about(upward, leg_.foot - hip_, way);
            way = rotate(turn_about(upward, std::clamp(wanted, -most_yaw_degrees, most_yaw_degrees) - wanted),
                         way);
        }
        const float fold = fold_for(length(way));
        for (const Hinge& hinge : std::views::reverse(hinges_)) {
            puppet.turn(hinge.joint, hinge.turn(fold));
        }
        // A sprawling leg swings about the upright, which keeps its knee on top.
        const Vec3 folded = foot_at(fold) - hip_;
        const Quat yaw = sprawls_ ? turn_about(upward, degrees_about(upward, folded, way)) : Quat{};
        puppet.turn(leg_.joints.front(), turn_between(rotate(yaw, folded), way) * yaw);
        if (has_sole_) {
            puppet.orient(leg_.joints.back(), {});
        }
    }

private:
    struct Hinge {
        JointId joint = 0;
        Vec3 head;
        Vec3 axis;
        float degrees = 0; ///< From straight, at rest.
        float most = 0;

        /// -1 is straight, 0 is rest, and 1 is as far as it closes.
        Quat turn(float fold) const { return turn_about(axis, fold * (fold < 0 ? degrees : most - degrees)); }
    };

    void add_hinge(const Physique& body, std::size_t at) {
        constexpr float plain_degrees = 12; // A joint that is bent by less does not show which way it bends.
        constexpr float closed_degrees = 150;
        const JointId joint = leg_.joints[at];
        const Vec3 head = body.skeleton[joint].head;
        const Vec3 in = head - body.skeleton[leg_.joints[at - 1]].head;
        const Vec3 out =
            (at + 1 < leg_.joints.size() ? body.skeleton[leg_.joints[at + 1]].head : leg_.foot) - head;
        const BodyPart part = body.anatomy.parts[joint];
        Vec3 axis = normalized(cross(in, out));
        if (degrees_between(in, out) < plain_degrees) {
            axis = sprawls_                  ? normalized(cross(upward, leg_.foot - hip_))
                   : part == BodyPart::elbow ? -leftward
                                             : leftward;
        }
        const float degrees = degrees_about(axis, in, out);
        hinges_.push_back({joint, head, axis, degrees,
                           part == BodyPart::segment
                               ? degrees
                               : std::max(degrees, std::min(closed_degrees, 2 * degrees + 90))});
    }

    Vec3 foot_at(float fold) const {
        Vec3 foot = leg_.foot;
        for (const Hinge& hinge : std::views::reverse(hinges_)) {
            foot = hinge.head + rotate(hinge.turn(fold), foot - hinge.head);
        }
        return foot;
    }

    float fold_for(float span) const {
        constexpr int halvings = 22;
        float open = -1;
        float closed = 1;
        for (int halving = 0; halving < halvings; ++halving) {
            const float middle = (open + closed) / 2;
            (distance(foot_at(middle), hip_) > span ? open : closed) = middle;
        }
        return open;
    }

    WalkingLeg leg_;
    Vec3 hip_;
    bool sprawls_ = false;
    bool has_sole_ = false; ///< Which stays level. The tip of a spike goes with its leg.
    std::vector<Hinge> hinges_;
};

/// Where a foot is in the middle of its stance, and how far the body must crouch for both ends to be in
/// reach.
struct Footing {
    Vec3 home;
    float crouch = 0;
};

Footing footing_of(const WalkingLeg& leg, Vec3 hip, float stance_length, float least_crouch) {
    constexpr int trials = 15;
    const Vec3 out = on_the_level(leg.foot - hip);
    const float height = hip.y - leg.foot.y;
    const float reach = comfort_share * leg.length;
    Footing footing{leg.foot, INFINITY};
    for (int trial = 0; trial <= trials && footing.crouch > least_crouch; ++trial) {
        const Vec3 drawn = out * (most_drawn_share * static_cast<float>(trial) / trials);
        const float far = std::hypot(out.x - drawn.x, std::abs(out.z - drawn.z) + stance_length / 2);
        footing = {leg.foot - drawn, height - std::sqrt(std::max(0.0F, reach * reach - far * far))};
    }
    footing.crouch = std::min({footing.crouch, most_crouch_share * leg.length, height / 4});
    return footing;
}

/// How far the skin between the hips is above the ground.
float belly_height(const Mesh& mesh, const Physique& body, const std::vector<WalkingLeg>& legs) {
    float half_width = INFINITY;
    for (const WalkingLeg& leg : legs) {
        half_width =
            std::min(half_width, std::abs(body.skeleton[leg.joints.front()].head.x - body.anatomy.middle_x));
    }
    float lowest = INFINITY;
    for (const Vec3 position : mesh.positions) {
        const Vec3 place = transform_point(body.standing, position);
        lowest =
            std::abs(place.x - body.anatomy.middle_x) < half_width / 3 ? std::min(lowest, place.y) : lowest;
    }
    return lowest - body.ground;
}

Take creature_walk(const Mesh& mesh, const Physique& body, const std::vector<WalkingLeg>& legs,
                   const Gait& gait) {
    constexpr float bob_share = 0.06F; // Of the lift.
    std::vector<bool> lefts;
    std::vector<FoldingLeg> folding;
    float shortest = INFINITY;
    for (const WalkingLeg& leg : legs) {
        lefts.push_back(body.anatomy.side_of(leg.foot) > 0);
        folding.emplace_back(body, leg);
        shortest = std::min(shortest, leg.length);
    }
    const Stepper stepper(gait, lefts, shortest, {});
    std::vector<Vec3> homes;
    // One that is modelled lying on its belly gets up, as far as its legs let it.
    const float least_crouch = std::min(0.0F, belly_height(mesh, body, legs) - belly_share * shortest);
    float crouch = least_crouch;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        const Footing footing =
            footing_of(legs[leg], folding[leg].hip(), stepper.stance_length(), least_crouch);
        homes.push_back(footing.home);
        crouch = std::max(crouch, footing.crouch);
    }
    std::vector<Stepper::Moment> cycle(stepper.cycle_frames(), {Puppet(body.skeleton)});
    for (std::size_t frame = 0; frame < cycle.size(); ++frame) {
        Puppet& puppet = cycle[frame].puppet;
        const float bob =
            bob_share * gait.lift * shortest * (1 + std::cos(4 * pi * stepper.tread(0, frame).phase)) / 2;
        for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
            if (!body.skeleton[joint].parent) {
                puppet.move(joint, upward * -(crouch + bob));
            }
        }
        for (std::size_t leg = 0; leg < legs.size(); ++leg) {
            const Tread tread = stepper.tread(leg, frame);
            const Vec3 hip = puppet.head_of(legs[leg].joints.front());
            folding[leg].reach(puppet,
                               gait.plant_feet ? homes[leg] + tread.offset : swung(hip, homes[leg], tread));
            cycle[frame].standing.push_back(
                tread.down
                    ? std::optional(Footfall{.joint = legs[leg].joints.back(), .at_tip = legs[leg].at_tip})
                    : std::nullopt);
        }
    }
    return stepper.filmed(cycle);
}

} // namespace
} // namespace motion

Take walk(const Mesh& mesh, const Skeleton& skeleton, const Gait& gait) {
    const motion::Physique body = motion::physique_of(mesh, skeleton);
    const std::vector<motion::WalkingLeg> legs = motion::walking_legs(body);
    if (legs.size() < 2) {
        throw InputError(
            "A walk needs two legs or more, and this skeleton does not have them. A leg is a chain of "
            "two bones or more, beside the body's middle, that ends on the ground.");
    }
    return transformed(
        body.is_biped() ? motion::biped_walk(body, gait, {}) : motion::creature_walk(mesh, body, legs, gait),
        inverse(body.standing));
}

} // namespace weightroom
