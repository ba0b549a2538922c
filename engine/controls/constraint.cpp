#include "engine/controls/constraint.h"

namespace weightroom {
namespace {

struct KindFacts {
    std::string_view name;
    std::string_view title;
    std::string_view summary;
    ConstraintFields fields;
};

constexpr ConstraintFields copy_fields{.target = true, .space = true, .axes = true};
constexpr ConstraintFields limit_fields{.space = true, .axes = true, .range = true};

/// By ConstraintKind.
constexpr std::array<KindFacts, all_constraint_kinds.size()> kind_facts{{
    {"ik",
     "IK",
     "Bends a chain so that its end reaches the target. For a foot on the ground, or a hand on a rail.",
     {.target = true, .pole = true, .chain = true}},
    {"spline_ik",
     "Spline IK",
     "Lays a long chain along a curve through a few handles. For a tail, a spine or a snake.",
     {.chain = true, .curve = true}},
    {"copy_location", "Copy location",
     "Puts the bone where the target is. For a prop that is held but not turned.", copy_fields},
    {"copy_rotation", "Copy rotation",
     "Turns the bone as the target is turned. For fingers that curl together.", copy_fields},
    {"copy_scale", "Copy scale", "Gives the bone the target's size. For parts that swell together.",
     copy_fields},
    {"copy_transforms",
     "Copy transforms",
     "Takes the target's place, turn and size. For a deforming bone that follows a control.",
     {.target = true, .space = true}},
    {"limit_location", "Limit location", "Keeps the bone's head inside a box. For a slider or a piston.",
     limit_fields},
    {"limit_rotation", "Limit rotation", "Keeps the bone's angles inside a range. For a jaw or a hinge.",
     limit_fields},
    {"limit_scale", "Limit scale", "Keeps the bone's size inside a range. For squash and stretch.",
     limit_fields},
    {"damped_track",
     "Damped track",
     "Points the bone at the target by the shortest turn. For an eye.",
     {.target = true, .track = true}},
    {"track_to",
     "Track to",
     "Points the bone at the target, and keeps it upright. For a head or a turret.",
     {.target = true, .track = true, .up = true}},
    {"child_of",
     "Child of",
     "Has the target carry the bone, as a parent that can be turned off. For a prop that changes hands.",
     {.target = true}},
    {"floor",
     "Floor",
     "Keeps the bone's head from going below the target. For a foot's handle.",
     {.target = true, .offset = true}},
    {"twist",
     "Twist",
     "Takes the target's twist, and none of its bend. For the twist bones of a forearm.",
     {.target = true}},
}};

const KindFacts& facts_of(ConstraintKind kind) {
    return kind_facts[static_cast<std::size_t>(kind)];
}

} // namespace

std::string_view name_of(ConstraintKind kind) {
    return facts_of(kind).name;
}

std::string_view name_of(ConstraintSpace space) {
    return space == ConstraintSpace::world ? "world" : "local";
}

std::string_view name_of(BoneAxis axis) {
    constexpr std::array<std::string_view, all_bone_axes.size()> names{"x", "y", "z", "-x", "-y", "-z"};
    return names[static_cast<std::size_t>(axis)];
}

std::string_view title_of(ConstraintKind kind) {
    return facts_of(kind).title;
}

std::string_view summary_of(ConstraintKind kind) {
    return facts_of(kind).summary;
}

ConstraintFields fields_of(ConstraintKind kind) {
    return facts_of(kind).fields;
}

} // namespace weightroom
