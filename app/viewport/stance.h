#pragma once

// How a character stands in the picture: its pose, any clip under that, and what its rigging makes of the
// two.

#include "engine/io/playhead.h"
#include "engine/io/posing.h"
#include "exercises/rigging/posture.h"

namespace weightroom {

/// One moment of one clip, which is the take if there is one, and else the model's.
struct ClipMoment {
    const Model* model = nullptr;
    const Take* take = nullptr;
    std::optional<Playhead> playhead; ///< With none, it is the bind pose.

    bool of_file() const { return playhead && take == nullptr; }
};

/// With no rigging, only the pose's angles count.
Posture posture_at(const Skeleton& skeleton, const Rigging* rigging, const ClipMoment& moment,
                   const Pose& pose);

/// What is left for the rigging to do under one of the file's clips, which may have keys for the rest. It is
/// too slow for each frame.
Rigging rigging_for_clip(const Model& model, const Skeleton& skeleton, Rigging rigging, std::size_t clip);

/// How far along the ground the take has carried the character, without the sway of each step. Nothing for a
/// take that stays on the spot.
Vec3 travel_at(const Take& take, const Skeleton& skeleton, float seconds);

/// The shape as a back end takes it.
Morph morph_of(const BlendShape& shape);

} // namespace weightroom
