#pragma once

// Markdown as a flat list of what is to be drawn.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// Words in one style.
struct MarkdownRun {
    std::string text; ///< A hard break is a newline.
    bool strong = false;
    bool stressed = false;
    bool code = false;
};

using MarkdownLine = std::vector<MarkdownRun>;

struct MarkdownBlock {
    enum class Kind : std::uint8_t { paragraph, heading, code, rule, picture, table_head, table_row };

    Kind kind = Kind::paragraph;
    std::vector<MarkdownLine> cells; ///< One, except in a table. For a picture, its description.
    std::string source;              ///< Of a picture.
    std::string marker;              ///< "•" or "2.", on the first block of a list's item.
    int depth = 0;                   ///< In lists.
    bool quoted = false;
};

std::vector<MarkdownBlock> markdown_blocks(std::string_view text);

std::string plain_text(const MarkdownLine& line);

} // namespace weightroom
