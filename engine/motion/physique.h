#pragma once

// A physique is a skeleton read as a body: which joints are its trunk, its arms and its legs. Only
// engine/motion includes this.

#include "engine/motion/take.h"
#include "engine/rig/body_parts.h"

namespace weightroom::motion {

inline constexpr Vec3 leftward{1, 0, 0};
inline constexpr Vec3 upward{0, 1, 0};
inline constexpr Vec3 onward{0, 0, 1};

inline Vec3 on_the_level(Vec3 way) {
    return {way.x, 0, way.z};
}

/// Left, then right.
template <typename Value>
using Sided = std::array<Value, 2>;

inline float sign_of_side(std::size_t side) {
    return side == 0 ? 1.0F : -1.0F;
}

using JointChain = std::vector<JointId>;

struct LimbJoints {
    std::optional<JointId> girdle; ///< An arm's clavicle.
    JointId upper = 0;
    JointId lower = 0;
    std::optional<JointId> end; ///< The hand or the foot.
    Vec3 end_place;             ///< The wrist or the ankle, even where there is no such joint.
    Vec3 hinge;                 ///< Positive turns about this flex the elbow or the knee.
    float length = 0;           ///< Of the two long bones.

    JointChain twists; ///< Along the lower bone.
    JointChain thumb;
    std::vector<JointChain> fingers; ///< From the thumb's side.

    JointChain toes; ///< Side by side, the foremost first.
    Vec3 ball;       ///< What the foot rolls over: that toe's head, or the end of the foot's bone.
    Vec3 heel;       ///< On the sole.
    Vec3 toe_end;    ///< Likewise.

    JointId last() const { return end.value_or(lower); }
    /// The ankle and the ball as places that stay on the ground, in no frame yet.
    Footfall on_ankle() const { return {.joint = last(), .at_tip = !end}; }
    Footfall on_ball() const {
        return {.joint = toes.empty() ? last() : toes.front(), .at_tip = toes.empty()};
    }
};

struct Physique {
    /// Takes the given skeleton to this one, which stands on +Y and faces +Z. Usually the identity.
    Affine standing;
    /// A foot that hung from the root, as an IK handle does, hangs from its shin here.
    Skeleton skeleton;
    Anatomy anatomy;
    float ground = 0;

    std::optional<JointId> pelvis; ///< Carries both the legs and the trunk.
    JointChain spine;
    JointChain neck;
    std::optional<JointId> head;
    Sided<std::optional<LimbJoints>> arms;
    Sided<std::optional<LimbJoints>> legs;

    bool has_legs() const { return pelvis && legs[0] && legs[1]; }
    bool has_arms() const { return pelvis && arms[0] && arms[1]; }
    /// Whether it stands on two legs and no more.
    bool is_biped() const;
    /// These two need legs.
    float leg_length() const { return (legs[0]->length + legs[1]->length) / 2; }
    Vec3 between_hips() const {
        return lerp(skeleton[legs[0]->upper].head, skeleton[legs[1]->upper].head, 0.5F);
    }
};

/// The mesh may be empty.
Physique physique_of(const Mesh& mesh, const Skeleton& skeleton);

/// Of the skeleton after that turn, whichever way up that leaves it. `skin` is before the turn.
Physique physique_as_turned(const Skeleton& skeleton, const Bounds& skin, const Affine& turn);

/// Whether the name says that the joint only shows where its parent's bone ends.
bool named_as_marker(std::string_view name);

/// Of the heads and tips of the deforming joints.
Bounds bone_bounds(const Skeleton& skeleton);

} // namespace weightroom::motion
