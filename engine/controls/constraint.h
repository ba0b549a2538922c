#pragma once

// A constraint is a rule that moves one joint, its owner. An owner's constraints apply in the order listed.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ids.h"
#include "engine/math.h"

namespace weightroom {

enum class ConstraintKind : std::uint8_t {
    ik,
    spline_ik,
    copy_location,
    copy_rotation,
    copy_scale,
    copy_transforms,
    limit_location,
    limit_rotation,
    limit_scale,
    damped_track,
    track_to,
    child_of,
    floor,
    twist, ///< Takes the target's twist about the owner's bone, and none of its bend. It drives twist bones.
};
inline constexpr std::array all_constraint_kinds{ConstraintKind::ik,
                                                 ConstraintKind::spline_ik,
                                                 ConstraintKind::copy_location,
                                                 ConstraintKind::copy_rotation,
                                                 ConstraintKind::copy_scale,
                                                 ConstraintKind::copy_transforms,
                                                 ConstraintKind::limit_location,
                                                 ConstraintKind::limit_rotation,
                                                 ConstraintKind::limit_scale,
                                                 ConstraintKind::damped_track,
                                                 ConstraintKind::track_to,
                                                 ConstraintKind::child_of,
                                                 ConstraintKind::floor,
                                                 ConstraintKind::twist};

/// Where a copy or a limit measures: in the world, or from the bone's own rest, along its own axes.
enum class ConstraintSpace : std::uint8_t { world, local };
inline constexpr std::array all_constraint_spaces{ConstraintSpace::world, ConstraintSpace::local};

enum class BoneAxis : std::uint8_t { x, y, z, minus_x, minus_y, minus_z };
inline constexpr std::array all_bone_axes{BoneAxis::x,       BoneAxis::y,       BoneAxis::z,
                                          BoneAxis::minus_x, BoneAxis::minus_y, BoneAxis::minus_z};

/// As files spell them: "copy_location", "local", "-z".
std::string_view name_of(ConstraintKind kind);
std::string_view name_of(ConstraintSpace space);
std::string_view name_of(BoneAxis axis);
/// As on a button: "Copy location".
std::string_view title_of(ConstraintKind kind);
/// What it does and suits, in one line.
std::string_view summary_of(ConstraintKind kind);

struct Constraint {
    ConstraintKind kind = ConstraintKind::ik;
    JointId owner = 0; ///< For IK, the last bone of the chain: its tail reaches the target's head.
    std::optional<JointId> target; ///< Without one, a constraint that needs it does nothing.
    float influence = 1;           ///< 0 to 1. For IK this is the IK/FK switch.
    std::string reason;            ///< Why the rig has it, in the rigger's words.

    ConstraintSpace space = ConstraintSpace::world;
    std::array<bool, 3> axes{true, true, true}; ///< Those that are copied or limited.
    Vec3 least;                                 ///< Of a limit: lengths, degrees or factors.
    Vec3 most;
    BoneAxis track = BoneAxis::y; ///< The owner's axis that points at the target.
    BoneAxis up = BoneAxis::z;    ///< For `track_to`: the owner's axis that is kept toward the world's up.
    float offset = 0;             ///< For `floor`: how far above the target the owner's head stays.

    std::optional<JointId> pole; ///< What an IK chain bends toward.
    float pole_degrees = 0;      ///< Turns the chain about the line from its root to the target.
    int chain = 2;               ///< Bones that IK or spline IK turns, from the owner up.
    std::vector<JointId> curve;  ///< The joints whose heads a spline runs through, from the chain's root on.
    bool operator==(const Constraint&) const = default;
};

/// Which of a constraint's fields its kind reads, beside the owner, the influence and the reason.
struct ConstraintFields {
    bool target = false;
    bool space = false;
    bool axes = false;
    bool range = false;
    bool track = false;
    bool up = false;
    bool offset = false;
    bool pole = false;
    bool chain = false;
    bool curve = false;
};
ConstraintFields fields_of(ConstraintKind kind);

/// How IK may turn a bone about one of its own axes.
struct IkFreedom {
    bool locked = false;
    float least_degrees = -180;
    float most_degrees = 180;
    float stiffness = 0; ///< 0 to 0.99: a stiffer joint takes less of the bend.
    bool operator==(const IkFreedom&) const = default;
};

} // namespace weightroom
