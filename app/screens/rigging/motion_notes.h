#pragma once

// What a take shows over the picture.

#include "app/screens/rigging/rig_notes.h"

namespace weightroom {

/// A ring where each foot that is down first landed, and an arrow to where it has slid.
void draw_footfalls(const PictureFrame& frame, const Figure& figure, const Skeleton& skeleton,
                    const Take& take, float seconds);

/// If the take is the one that was last retargeted: its source as a stick figure beside the character, as
/// tall as it and on the spot. The bone that drives the joint at hand stands out.
void draw_source(const PictureFrame& frame, const Figure& figure, const Rigging& rigging, const Take& take,
                 float seconds, JointId at_hand);

} // namespace weightroom
