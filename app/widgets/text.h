#pragma once

// All text goes straight to the draw list, so nothing in it is ever read as a format or an ID.

#include <string_view>
#include <vector>

#include "app/widgets/ui.h"

namespace weightroom {

struct TextStyle {
    Font font = Font::body;
    ImU32 colour = colour::text;
};

enum class Align : std::uint8_t { left, centre, right };

float text_width(std::string_view text, Font font = Font::body);
/// From one line to the next in a paragraph.
float line_height(Font font);

/// Breaks at spaces, at newlines, and inside a word that is wider than a line. Every character but a newline
/// is in one line, and there is always a line.
std::vector<std::string_view> wrap_lines(std::string_view text, Font font, float width);

/// One line, centred from top to bottom, and ending in an ellipsis if it does not fit.
void draw_text(Rect rect, std::string_view text, TextStyle style = {}, Align align = Align::left);

/// Wraps to the width that is left.
void paragraph(std::string_view text, TextStyle style = {Font::body, colour::prose});

/// A paragraph that hangs beside an icon.
void icon_paragraph(const char* icon, ImU32 icon_colour, std::string_view text,
                    TextStyle style = {Font::body, colour::prose});

/// The small heading of a group of controls.
void section_label(std::string_view text);

/// Shows the text once the pointer has rested on the last item.
void tooltip(std::string_view text);
/// The same once the focus has rested there, and until the item is `used`.
void tooltip_for_keyboard(std::string_view text, bool used);

/// A hairline along the top or the left of a rectangle.
void rule_above(Rect rect);
void rule_left_of(Rect rect);

} // namespace weightroom
