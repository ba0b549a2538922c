// Damped least squares over each link's swing and twist. The damping grows with the miss, so that no step
// needs to be tried and taken back, and the result is smooth in the target.

#include <algorithm>

#include "engine/controls/frames.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/ik.h"

namespace weightroom::solving {
namespace {

/// Enough for a joint of stiffness 0.99 to take the end through the limb's length.
constexpr int most_rounds = 300;
/// Of the limb's length: how much nearer another start must end for the limb to change over to it.
constexpr float worth_changing_share = 1e-3F;

/// One angle of one link, in radians from the link's rest.
struct Dial {
    float angle = 0;
    float least = 0;
    float most = 0;
    float give = 1; ///< 1 less its stiffness.
    Vec3 effect;    ///< How the end moves with the angle.

    void set(float wanted) { angle = std::min(std::max(wanted, least), most); }
    bool stops(float push) const { return (push <= 0 && angle <= least) || (push >= 0 && angle >= most); }
};

/// A link twists about its own Y, and then swings about an axis in the plane of its X and Z. Unlike Euler
/// angles, that has no gimbal lock short of half a turn.
struct TurningLink {
    Quat at_rest; ///< Its axes, as its parent carries them.
    Quat posed;   ///< Its axes before the solve.
    Vec3 bone;
    std::array<Dial, 3> dials;

    Vec3 swing() const { return {dials[0].angle, 0, dials[2].angle}; }
    Quat turn() const {
        return at_rest * turn_about(normalized(swing()), to_degrees(length(swing()))) *
               turn_about({0, 1, 0}, to_degrees(dials[1].angle)) * reversed(posed);
    }
    std::array<float, 3> angles_for(Quat turn) const {
        const Quat own = reversed(at_rest) * turn * posed;
        const float twist = twist_degrees(own, {0, 1, 0});
        const Quat swung = own * turn_about({0, 1, 0}, -twist);
        const Vec3 axis = Vec3{swung.x, 0, swung.z} * (swung.w < 0 ? -1.0F : 1.0F);
        const Vec3 swing = normalized(axis) * 2 * std::atan2(length(axis), std::abs(swung.w));
        return {swing.x, to_radians(twist), swing.z};
    }
    /// As near as the limits allow.
    void turn_by(Quat turn) {
        const std::array<float, 3> angles = angles_for(turn);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            dials[axis].set(angles[axis]);
        }
    }
};

using Linkage = std::vector<TurningLink>;

Linkage linkage_of(const Armature& armature, const Limb& limb, std::span<const Affine> matrices) {
    constexpr float least_give = 0.01F;
    Linkage links;
    for (std::size_t at = 0; at < limb.links.size(); ++at) {
        const JointId joint = limb.links[at];
        const Affine rest = bone_frame(armature, joint);
        TurningLink link{turn_in(unsheared(parent_matrix(armature.skeleton, matrices, joint) * rest)),
                         turn_in(unsheared(matrices[joint] * rest)),
                         limb.points[at + 1] - limb.points[at],
                         {}};
        const std::array<float, 3> angles = link.angles_for({});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const IkFreedom& freedom = armature.bones[joint].ik[axis];
            Dial& dial = link.dials[axis];
            dial.least = freedom.locked ? angles[axis] : to_radians(freedom.least_degrees);
            dial.most = freedom.locked ? angles[axis] : to_radians(freedom.most_degrees);
            dial.give = std::max(1 - saturated(freedom.stiffness), least_give);
            dial.set(angles[axis]);
        }
        links.push_back(link);
    }
    return links;
}

/// The axis that a bone turns about when its swing, as a rotation vector, changes by `change`.
Vec3 swing_axis(Vec3 swing, Vec3 change) {
    const float angle = length(swing);
    if (angle < 1e-3F) {
        return change;
    }
    const Vec3 axis = swing / angle;
    return change + cross(axis, change) * ((1 - std::cos(angle)) / angle) +
           cross(axis, cross(axis, change)) * (1 - std::sin(angle) / angle);
}

/// Where the end is, from the root.
Vec3 end_of(const Linkage& links) {
    Vec3 end;
    for (std::size_t at = links.size(); at-- > 0;) {
        end = rotate(links[at].turn(), links[at].bone + end);
    }
    return end;
}

/// Works out each dial's effect. Returns the links' levers on the end, summed by how much they give.
float measure_effects(Linkage& links, Vec3 end) {
    float levers = 0;
    Quat above;
    Vec3 lever = end;
    for (TurningLink& link : links) {
        const Quat rest = above * link.at_rest;
        above = above * link.turn();
        link.dials[0].effect = cross(rotate(rest, swing_axis(link.swing(), {1, 0, 0})), lever);
        link.dials[1].effect = cross(rotate(above * link.posed, {0, 1, 0}), lever);
        link.dials[2].effect = cross(rotate(rest, swing_axis(link.swing(), {0, 0, 1})), lever);
        levers += length(lever) * std::max({link.dials[0].give, link.dials[1].give, link.dials[2].give});
        lever -= rotate(above, link.bone);
    }
    return levers;
}

/// The pull on the end for which the dials, each turning by its effect along that, would close the miss.
Vec3 pull_for(std::span<Dial* const> dials, Vec3 miss, float damping) {
    Affine normal = compose({}, {}, {damping, damping, damping});
    for (const Dial* dial : dials) {
        normal.x += dial->effect * (dial->give * dial->effect.x);
        normal.y += dial->effect * (dial->give * dial->effect.y);
        normal.z += dial->effect * (dial->give * dial->effect.z);
    }
    return transform_direction(inverse(normal), miss);
}

/// Whether the end should reach the target, or only be as far from the root, which leaves the first link out.
enum class Seeking : std::uint8_t { place, span };

/// Returns how far the end still misses. The target is from the root.
float descend(Linkage& links, Vec3 target, Seeking seeking, float rounding) {
    constexpr float least_step_radians = 1e-6F;
    std::vector<Dial*> dials;
    for (int round = 0;; ++round) {
        const Vec3 end = end_of(links);
        const Vec3 line = normalized(end);
        const Vec3 miss = (seeking == Seeking::span ? line * length(target) : target) - end;
        if (length(miss) <= rounding || round == most_rounds) {
            return length(miss);
        }
        const float damping = length(miss) * measure_effects(links, end) / 2;
        dials.clear();
        for (std::size_t at = seeking == Seeking::span ? 1 : 0; at < links.size(); ++at) {
            for (Dial& dial : links[at].dials) {
                dial.effect = seeking == Seeking::span ? line * dot(line, dial.effect) : dial.effect;
                dials.push_back(&dial);
            }
        }
        // A dial that is pushed against its limit leaves the work to the others.
        Vec3 pull = miss;
        for (int pass = 0; pass < 2; ++pass) {
            std::erase_if(dials, [&](const Dial* dial) { return dial->stops(dot(dial->effect, pull)); });
            pull = pull_for(dials, miss, damping);
        }
        float largest_step = 0;
        for (Dial* dial : dials) {
            const float step = dial->give * dot(dial->effect, pull);
            dial->set(dial->angle + step);
            largest_step = std::max(largest_step, std::abs(step));
        }
        if (largest_step < least_step_radians) {
            return length(miss);
        }
    }
}

/// A straight chain has no slope toward any bend, so it starts from a share of the arc that would span so
/// much.
Linkage curled(Linkage links, const Limb& limb, Vec3 axis, float span, float share) {
    const float slack =
        std::max(0.0F, distance(limb.root(), limb.end()) - span - limb.rounding()) / limb.length;
    const float degrees = share * to_degrees(std::sqrt(8 * slack)) / static_cast<float>(links.size());
    for (std::size_t at = 1; at < links.size(); ++at) {
        const float give = std::min(links[at].dials[0].give, links[at].dials[2].give);
        links[at].turn_by(turn_about(axis, degrees * give) * links[at].turn());
    }
    return links;
}

Linkage first_guess(Linkage links, const Limb& limb, float span) {
    if (links.size() == 2) {
        links[1].turn_by(bend_to(limb, span));
        return links;
    }
    // A chain whose ends are 2 % nearer than its length has a shape of its own to close along.
    const float straightness = smoothstep(0.98F, 0.995F, distance(limb.root(), limb.end()) / limb.length);
    return curled(std::move(links), limb, limb.hinge, span, straightness);
}

/// Bends the chain to the target's distance, another way if its limits forbid the usual one.
Linkage bent_to_span(const Linkage& start, const Limb& limb, Vec3 target) {
    Linkage best = first_guess(start, limb, length(target));
    float miss = descend(best, target, Seeking::span, limb.rounding());
    const float worth_changing = worth_changing_share * limb.length;
    for (const Vec3 axis : {-limb.hinge, limb.front(), -limb.front()}) {
        if (miss > worth_changing) {
            Linkage other = curled(start, limb, axis, length(target), 1);
            if (const float left = descend(other, target, Seeking::span, limb.rounding());
                left < miss - worth_changing) {
                best = std::move(other);
                miss = left;
            }
        }
    }
    return best;
}

} // namespace

ChainTurns iterated_turns(const Armature& armature, const Limb& limb, const IkGoal& goal,
                          std::span<const Affine> matrices) {
    const Linkage start = linkage_of(armature, limb, matrices);
    const Vec3 wanted = goal.target - limb.root();
    const Vec3 target = normalized(wanted) * std::min(length(wanted), limb.length);
    const float worth_changing = worth_changing_share * limb.length;

    // A long chain with no pole shares the whole reach among its links, as a tail does.
    Linkage best;
    std::optional<float> miss;
    if (!goal.pole && start.size() > 2) {
        best = first_guess(start, limb, length(target));
        miss = descend(best, target, Seeking::place, limb.rounding());
    }
    // Any other bends, and then its root aims it. What the root's limits leave over is shared out.
    if (!miss || *miss > worth_changing) {
        Linkage aimed = bent_to_span(start, limb, target);
        const Vec3 end = rotate(reversed(aimed.front().turn()), end_of(aimed));
        aimed.front().turn_by(aim_at(limb, limb.root() + end, goal));
        const float left = descend(aimed, target, Seeking::place, 2 * limb.rounding());
        if (!miss || left < *miss - worth_changing) {
            best = std::move(aimed);
        }
    }
    ChainTurns turns;
    for (const TurningLink& link : best) {
        turns.push_back(link.turn());
    }
    return turns;
}

} // namespace weightroom::solving
