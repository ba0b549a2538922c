#pragma once

// What the thing in hand shows on the skin under the pointer.

#include "app/screens/desk.h"
#include "app/screens/picture_frame.h"
#include "app/viewport/figure.h"

namespace weightroom {

/// Whether the covered skin is lightened. During a stroke that would only hide the weights.
enum class Glow : std::uint8_t { off, on };

/// The rim of what a dab here would cover, a fainter line where it has half its strength, and the same on the
/// other side if the stroke is mirrored.
void draw_brush_cursor(const Desk& desk, const Figure& figure, const PictureFrame& frame, const Hit& place,
                       PaintMode mode, Glow glow);

/// The painted joint's weight at that place, which Sample takes.
float sampled_weight(const Desk& desk, const Hit& place);
void draw_sample_cursor(const Desk& desk, const Hit& place);

using Line = std::array<ImVec2, 2>;

/// Lines that show on light and dark alike.
void draw_shadowed(std::span<const Line> lines, ImU32 ink, float width);

} // namespace weightroom
