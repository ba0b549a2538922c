#pragma once

// The rows of the tools panel. Each lays itself out from the cursor down.

#include "app/screens/tools/in_hand.h"
#include "app/widgets/controls.h"

namespace weightroom {

// row_parts.cpp

/// The first button of each row has this width, so the rows read as a list of tools with their settings.
inline constexpr float tool_units = 106;

/// The first button of a row. With no `why_not` of its own, it is off while the desk takes no edits.
bool tool_button(const Desk& desk, Button spec);
/// A few words after the last control.
void tool_note(const Desk& desk, std::string_view note);
/// A box to tick, which is ticked if `spec.on`. Returns whether it was clicked.
bool tick_box(const Button& spec);
/// A slider that reads in per cent, where 1 is 100%.
void percent_slider(Slider spec, float& share);
void row_divider();
/// The width of each of two sliders that fill the line. `between_sliders` puts the second one in its place.
float half_of_line();
void between_sliders();

/// Each is empty when there is nothing in the way.
std::string_view why_not_on_selection(const Desk& desk);
std::string why_not_change(const Desk& desk, JointId joint);

// digest.cpp

/// Brought up to date with the workbench and the painted joint.
const ToolScratch::Digest& digest_of(Desk& desk);

// paint_rows.cpp

/// The brush, its joint and its settings.
void paint_rows(Desk& desk);
/// A menu of the joint that is shown and painted.
void painted_joint_picker(Desk& desk, float width);
void flood_button(Desk& desk, float width);

// lock_rows.cpp

/// A padlock, as wide as it is high.
void lock_button(Desk& desk, JointId joint, std::string_view name, float side_units);
/// The joints that share skin with the painted one, each with its padlock.
void lock_rows(Desk& desk);

// selection_rows.cpp

void selection_rows(Desk& desk);
/// How much is selected, on a page whose tools keep to that. Nothing when there is no selection.
void selection_reminder(Desk& desk);
void selection_keys(Desk& desk);
/// "hand.L 0.62 · forearm.L 0.38", with as many as fit in the width.
std::string weights_text(const Skeleton& skeleton, const Influences& row, float width = INFINITY);

// selection_tool_rows.cpp

void selection_tool_rows(Desk& desk);
void selection_tool_keys(Desk& desk);

// mesh_rows.cpp

void smooth_row(Desk& desk);
void fill_row(Desk& desk);
void mirror_row(Desk& desk);
void limit_row(Desk& desk);
void normalize_row(Desk& desk);
void clean_row(Desk& desk);
void weld_row(Desk& desk);
void transfer_row(Desk& desk);

} // namespace weightroom
