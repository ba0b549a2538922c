#pragma once

#include <array>
#include <map>
#include <vector>

#include "engine/shift.h"
#include "engine/skeleton.h"

namespace weightroom {

/// How far each joint is turned from the bind pose, in degrees along its motions. A default Pose is rest.
class Pose {
public:
    using Angles = std::array<float, 3>; ///< By Axis.

    float degrees(JointId joint, Axis axis) const;
    void set(JointId joint, Axis axis, float degrees);
    bool at_rest() const { return turned_.empty() && shifts.empty() && sliders.empty(); }
    /// Only the joints that are away from rest.
    const std::map<JointId, Angles>& turned() const { return turned_; }
    bool operator==(const Pose&) const = default;

    // Only a rig's armature and shapes give these a meaning, so `skinning_matrices` passes over them.
    Shifts shifts;
    Sliders sliders;

private:
    std::map<JointId, Angles> turned_;
};

/// One joint turned one way.
struct Turn {
    JointId joint = 0;
    Axis axis = Axis::bend;
    float degrees = 0;
    bool operator==(const Turn&) const = default;
};

Pose pose_of(const Turn& turn);

/// The pose with every angle brought inside its motion's range.
Pose within_ranges(const Skeleton& skeleton, const Pose& pose);

/// So much of the way from one pose to the other.
Pose between(const Pose& from, const Pose& to, float share);

/// For each joint that there was, the one that it is now. What was of a joint that is gone is dropped.
Pose renumbered(const Pose& pose, std::span<const std::optional<JointId>> joints);

/// Without what it says of any joint from `count` on.
Pose among_first(const Pose& pose, JointId count);

/// For each joint, the matrix that takes the bind pose to this one. A joint twists, then bends, then swings.
std::vector<Affine> skinning_matrices(const Skeleton& skeleton, const Pose& pose);

/// Bends and swings one joint, within its ranges, so that `grip` (a place that it carries, given in the bind
/// pose) comes as near to the pointer's ray as it can. This is what dragging a limb does.
Pose reach_toward(const Skeleton& skeleton, const Pose& pose, JointId joint, Vec3 grip, const Ray& pointer);

} // namespace weightroom
