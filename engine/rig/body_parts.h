#pragma once

#include <vector>

#include "engine/skeleton.h"

namespace weightroom {

/// What a joint is, anatomically. It is named for the joint and not for the bone: the shoulder turns the
/// upper arm.
enum class BodyPart : std::uint8_t {
    unknown,
    pelvis,
    spine,
    neck,
    head,
    jaw,
    clavicle,
    shoulder,
    elbow,
    wrist,
    palm,
    knuckle,
    finger_middle,
    finger_end,
    thumb_base,
    thumb,
    hip,
    knee,
    ankle,
    toe,
    tail,
    segment, ///< Part of the way along a limb's bone, where it only twists.
};

struct Anatomy {
    std::vector<BodyPart> parts; ///< For each joint. A helper is unknown.
    float middle_x = 0;          ///< The plane between left and right.
    float size = 0;              ///< The diagonal of the skin's bounds.
    bool on_all_fours = false;   ///< Longer than it is tall, so its arms are forelegs.

    /// 1 for the character's left and its middle, -1 for its right.
    float side_of(Vec3 place) const;
};

/// By names where they say what the joints are, and else by the shape of a figure on two legs. The joints
/// have their tips.
Anatomy recognise_body(const Skeleton& skeleton, const Bounds& skin);

/// The parts of a two-legged, two-armed figure, from its shape alone. All unknown for any other shape.
/// Fingers are all marked as knuckles.
std::vector<BodyPart> parts_by_shape(const Skeleton& skeleton, const Bounds& skin);

} // namespace weightroom
