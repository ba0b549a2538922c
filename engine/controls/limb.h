#pragma once

// An IK chain as the solvers see it.

#include "engine/armature/armature.h"

namespace weightroom::solving {

/// A link is a bone that IK may turn. The rest of a chain, such as its twist bones, ride on the link above.
struct Limb {
    std::vector<JointId> links;
    std::vector<Vec3> points; ///< Each link's head, and then the place that reaches for the target.
    /// Square to the first link, which carries it. The limb closes by a right-handed turn about it.
    Vec3 hinge;
    float length = 0;

    Vec3 root() const { return points.front(); }
    Vec3 end() const { return points.back(); }
    /// The knee or the elbow.
    Vec3 middle() const { return links.size() > 1 ? points[1] : lerp(root(), end(), 0.5F); }
    JointId middle_link() const { return links[links.size() > 1 ? 1 : 0]; }
    /// From the root toward the end. Unit length.
    Vec3 line() const { return normalized(end() - root()); }
    /// The place that is `away` further from that line than the middle is, on that side of it.
    Vec3 beyond_middle(Vec3 side, float away) const {
        const Vec3 beside = root() + line() * dot(middle() - root(), line());
        return beside + side * (distance(beside, middle()) + away);
    }
    /// The way that the knee or the elbow faces, even when the limb is straight.
    Vec3 front() const { return normalized(cross(end() - root(), hinge)); }
    /// A miss of less than this is rounding. It must be left alone, since a straight limb bends by the square
    /// root of a miss.
    float rounding() const { return 1e-5F * length + 3e-7F * weightroom::length(root()); }
};

/// With no links when nothing in the chain can turn.
Limb limb_of(const Armature& armature, const Constraint& ik, std::span<const Affine> matrices);
Limb limb_at_rest(const Armature& armature, const Constraint& ik);

/// Whether `rule` turns the hand or foot at the end of this IK chain with its handle. It is then part of the
/// IK, and fades with it.
bool turns_end_of(const Skeleton& skeleton, const Constraint& rule, const Constraint& ik);

/// The joint that such a constraint turns.
std::optional<JointId> turned_end_of(const Armature& armature, const Constraint& ik);

/// Throws InputError unless the armature has a constraint at that place in its list.
const Constraint& constraint_at(const Armature& armature, std::size_t place);

} // namespace weightroom::solving
