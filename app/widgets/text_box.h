#pragma once

// ImGui's own text input cannot wrap, so every typed field is this one.

#include "app/widgets/controls.h"
#include "app/widgets/text_edit.h"

namespace weightroom {

struct TextField {
    TextEdit edit;
    bool focused = true;
};

struct TextBox {
    std::string_view name;
    std::string_view placeholder;
    int rows = 1;          ///< At least: the box grows with its text.
    bool newlines = false; ///< Whether Enter starts a line. Otherwise the key is left for others to take.
};

void text_box(const TextBox& spec, TextField& field);

} // namespace weightroom
