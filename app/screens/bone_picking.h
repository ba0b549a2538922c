#pragma once

// Picking a bone by the skin that it moves.

#include "app/screens/desk.h"
#include "app/screens/picture_frame.h"

namespace weightroom {

/// The joint that this skin belongs to by its shape alone. While no joint deforms, the one at hand.
JointId home_at(const Desk& desk, const Hit& hit);

/// The joint with most weight at that place. Where there is none, the one that the skin lies over.
JointId bone_at(const Desk& desk, const Hit& hit);

/// What a plain click on the skin does to the joint at hand. While a lesson has a movement under test, it
/// picks only in the Dominant view, and while the weights are hidden never.
void pick_bone_by_click(Desk& desk, const Hit& hit);

/// Ctrl+Shift+click picks with any tool in hand, as in Blender. Call straight after the viewport's own item.
/// Returns whether it took this frame's press.
bool pick_bone_by_chord(Desk& desk, const Figure& figure, const PictureFrame& frame);

/// Names the bone under the pointer, in the Dominant view or while the chord is held.
void draw_bone_name(const Desk& desk, const Figure& figure, const PictureFrame& frame);

} // namespace weightroom
