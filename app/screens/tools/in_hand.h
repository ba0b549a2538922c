#pragma once

// What is in hand, and what it would do now.

#include "app/screens/desk.h"

namespace weightroom {

/// Whether a drag in the viewport works with it.
bool in_use(const Desk& desk, Implement implement);

/// Takes it up, with the page of its settings and a view that shows its work.
void pick_up(Desk& desk, Implement implement);
/// Takes it up, or puts it down if it is in use.
void toggle(Desk& desk, Implement implement);

bool offers(const Desk& desk, Tool tool);

/// The brush's mode, as Shift and Ctrl change it.
PaintMode mode_in_effect(const Brush& brush);
float brush_radius(const Desk& desk);
Paint paint_of(const ScreenState& state, PaintMode mode);
/// Whether strokes in this mode are painted on the other side too.
bool mirrors(const Desk& desk, PaintMode mode);

/// "Add".
std::string title_of(PaintMode mode);

/// What the pointer does with the thing in hand. Empty with nothing in use.
std::string_view implement_advice(const Desk& desk);

} // namespace weightroom
