#pragma once

#include "app/widgets/controls.h"

namespace weightroom {

/// A box over a dimmed window that holds all that is laid out until the end of the scope. It is open for as
/// long as its owner draws it, and takes the mouse and keyboard from what lies beneath.
class Dialog {
public:
    Dialog(const char* name, std::string_view title, float width_units);
    ~Dialog();
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;

private:
    bool was_under_dialog_;
    float outer_margin_;
};

enum class Answer : std::uint8_t { none, yes, no };

/// A third choice, which no key gives, at the left of the row that `dialog_buttons` then fills.
bool dialog_aside(Button spec);

/// A dialog's last row. Enter answers yes and Escape no; a button with no name is left out, and one with no
/// tip is given its key.
Answer dialog_buttons(Button yes, Button no = {});

/// A whole dialog, over slow work of which `share` is done. Returns whether it was asked to stop. One whose
/// `cancel` has no name cannot be.
bool waiting_dialog(std::string_view title, float share, Button cancel, std::string_view detail = {});

} // namespace weightroom
