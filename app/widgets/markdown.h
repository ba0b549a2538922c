#pragma once

#include <filesystem>

#include "app/widgets/png_texture.h"
#include "app/widgets/text.h"

namespace weightroom {

struct MarkdownStyle {
    Font font = Font::body; ///< `body` or `small`, which have a bold to go with them.
    ImU32 colour = colour::prose;
    PngCache* pictures = nullptr; ///< With none, a picture's description stands in for it.
    std::filesystem::path folder; ///< Pictures are in this folder or under it, and nowhere else.
};

/// Lays out CommonMark in the width that is left: paragraphs, headings, lists, quotes, code, tables and
/// pictures. HTML is only text, and a link shows its words and leads nowhere.
void markdown(std::string_view text, const MarkdownStyle& style = {});

} // namespace weightroom
