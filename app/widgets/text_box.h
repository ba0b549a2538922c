#pragma once

// ImGui's own text input cannot wrap, so every typed field is this one.

#include "app/widgets/controls.h"
#include "app/widgets/text_edit.h"

namespace weightroom {

/// The tooltip of a box that is not being typed in.
inline constexpr const char* idle_box_tip = "Click to type here";

struct TextBox {
    std::string_view name;
    std::string_view placeholder;
    int rows = 1;          ///< At least: the box grows with its text.
    bool newlines = false; ///< Whether Enter starts a line. Otherwise the key is left for others to take.
    std::string_view idle_tip = idle_box_tip;
};

/// There is never more than one in reach, so it has the keyboard without being clicked: letters meant for an
/// answer must not act as shortcuts.
void text_box(const TextBox& spec, TextEdit& edit);
/// One of several, which takes keys and shows its caret only in its turn. Returns whether it was clicked.
bool text_box_in_turn(const TextBox& spec, TextEdit& edit, bool its_turn);

/// What a search box keeps between frames.
struct Search {
    TextEdit words;
    bool has_keyboard = false;
};

/// A one-line box that shares its screen with shortcuts, so it has the keyboard only from a click on it until
/// Enter, Esc or a click elsewhere. Esc empties it.
void search_box(const TextBox& spec, Search& search);

} // namespace weightroom
