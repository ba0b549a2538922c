#pragma once

// A joint is a point that turns. Its bones are the segments from its head to each of its tips.
// Everything here is in the mesh's own space, in the bind pose.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ids.h"
#include "engine/math.h"

namespace weightroom {

/// The three ways that a joint turns. `bend` is its main one: a knee's flexion, a shoulder's raise.
enum class Axis : std::uint8_t { bend, swing, twist };
inline constexpr std::array all_axes{Axis::bend, Axis::swing, Axis::twist};

/// "bend", "swing" or "twist".
std::string_view name_of(Axis axis);
std::optional<Axis> axis_named(std::string_view name);

/// One way that a joint turns, and how far. The same degrees on a joint's twin give the mirrored pose.
struct Motion {
    std::string label; ///< As on a slider: "Raise arm".
    Vec3 axis{1, 0, 0};
    float min_degrees = 0; ///< From the bind pose; at most 0.
    float max_degrees = 0; ///< At least 0.

    bool moves() const { return max_degrees > min_degrees; }
    bool operator==(const Motion&) const = default;
};

struct Joint {
    std::string name; ///< Not always unique in a file.
    std::optional<JointId> parent;
    Vec3 head;
    std::vector<Vec3> tips; ///< At least one.
    bool deforms = true;    ///< False for a helper, which a bind gives no weight.
    std::array<Motion, 3> motions;

    const Motion& motion(Axis axis) const { return motions[static_cast<std::size_t>(axis)]; }
    bool operator==(const Joint&) const = default;
};

/// Joints in their file's order, so a parent may follow its child. There is no cycle.
struct Skeleton {
    std::vector<Joint> joints;

    JointId size() const { return static_cast<JointId>(joints.size()); }
    const Joint& operator[](JointId joint) const { return joints[joint]; }
};

/// The first joint of that name, or else the joint that the text numbers. Throws InputError, with the nearest
/// name, when there is neither.
JointId find_joint(const Skeleton& skeleton, std::string_view name_or_index);

/// Text that `find_joint` turns back into this joint: its name, or its index where the name would find
/// another.
std::string joint_key(const Skeleton& skeleton, JointId joint);

/// Every joint, each after its parent.
std::vector<JointId> parents_first(const Skeleton& skeleton);

/// For each joint, the joints whose parent it is.
std::vector<std::vector<JointId>> children_of(const Skeleton& skeleton);

/// For each joint, whether it moves when `joint` turns: itself and all below it.
std::vector<bool> carried_by(const Skeleton& skeleton, JointId joint);

/// The place on the joint's bones that is nearest to `point`.
Vec3 nearest_on_bones(const Joint& joint, Vec3 point);

/// The mean of the joint's tips.
Vec3 mean_tip(const Joint& joint);

} // namespace weightroom
