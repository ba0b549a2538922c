#include "app/widgets/markdown.h"

#include <algorithm>

#include "app/widgets/markdown_blocks.h"
#include "exercises/pack_files.h"

namespace weightroom {
namespace {

using Kind = MarkdownBlock::Kind;

constexpr float list_indent_units = 20;
constexpr float quote_indent_units = 12;

/// Prose is read in runs of several lines, so it has more air than a label.
float leading(Font font) {
    return line_height(font) + px(font == Font::small ? 0 : 1);
}

TextStyle style_of(const MarkdownRun& run, const MarkdownStyle& style, bool all_strong) {
    const bool strong = run.strong || all_strong;
    return {strong ? (style.font == Font::small ? Font::label : Font::strong) : style.font,
            run.code                 ? colour::accent_hovered
            : strong || run.stressed ? colour::text
                                     : style.colour};
}

struct Piece {
    std::string_view text;
    TextStyle style;
    float width = 0;
};

/// Cut after each space and newline, and wherever a word is wider than the line.
std::vector<Piece> pieces_of(const MarkdownLine& line, const MarkdownStyle& style, bool all_strong,
                             float width) {
    std::vector<Piece> pieces;
    for (const MarkdownRun& run : line) {
        const TextStyle ink = style_of(run, style, all_strong);
        for (std::string_view rest = run.text; !rest.empty();) {
            std::size_t end = rest.find_first_of(" \n");
            if (end != std::string_view::npos && rest.substr(end).starts_with(" %")) {
                end = rest.find_first_of(" \n", end + 1);
            }
            std::string_view word = rest.substr(0, end == std::string_view::npos ? end : end + 1);
            if (text_width(word, ink.font) > width) {
                word = wrap_lines(word, ink.font, width).front();
            }
            pieces.push_back({word, ink, text_width(word, ink.font)});
            rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
        }
    }
    return pieces;
}

/// The width from here to the next place where a line may end: a comma stays with the bold word before it.
float unbroken_width(std::span<const Piece> pieces) {
    float width = 0;
    for (const Piece& piece : pieces) {
        const bool last = piece.text.ends_with(' ') || piece.text.ends_with('\n');
        width +=
            last ? text_width(piece.text.substr(0, piece.text.size() - 1), piece.style.font) : piece.width;
        if (last) {
            break;
        }
    }
    return width;
}

/// Draws the line wrapped from `corner` down, and returns its height.
float flow(const MarkdownLine& line, const MarkdownStyle& style, bool all_strong, ImVec2 corner,
           float width) {
    const std::string plain = plain_text(line);
    ui().fonts.need(plain);
    const std::vector<Piece> pieces = pieces_of(line, style, all_strong, width);
    const float step = leading(style.font);
    ImVec2 at;
    bool after_gap = false;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        const float needed =
            after_gap ? unbroken_width(std::span(pieces).subspan(index)) : unbroken_width({&piece, 1});
        if ((at.x > 0 && at.x + needed > width + 0.5F) ||
            (index > 0 && pieces[index - 1].text.ends_with('\n'))) {
            at = {0, at.y + step};
        }
        const ImFont* face = ui().fonts[piece.style.font];
        const ImVec2 place = corner + at + ImVec2(0, (step - face->FontSize) / 2);
        ImGui::GetWindowDrawList()->AddText(face, face->FontSize, {std::round(place.x), std::floor(place.y)},
                                            piece.style.colour, piece.text.data(),
                                            piece.text.data() + piece.text.size());
        at.x += piece.width;
        after_gap = piece.text.ends_with(' ');
    }
    if (ImGui::IsRectVisible(corner, corner + ImVec2(width, at.y + step))) {
        ui().shown.texts.push_back(plain);
    }
    return at.y + step;
}

/// Null for a picture that is missing or damaged, or that lies outside the text's folder.
const PngTexture* picture_of(const MarkdownBlock& block, const MarkdownStyle& style) {
    const auto file = style.folder.empty() ? std::nullopt : picture_within(style.folder, block.source);
    if (style.pictures == nullptr || !file) {
        return nullptr;
    }
    const PngTexture& picture = (*style.pictures)[*file];
    return picture.size().width > 0 ? &picture : nullptr;
}

float draw_picture(const MarkdownBlock& block, const MarkdownStyle& style, ImVec2 corner, float width) {
    float height = 0;
    if (const PngTexture* picture = picture_of(block, style)) {
        const float shown = std::min(width, px(static_cast<float>(picture->size().width)));
        height = std::round(shown / picture->size().aspect());
        const Rect rect{corner + ImVec2(0, px(2)), corner + ImVec2(shown, px(2) + height)};
        draw_png(*picture, rect, px(metric::rounding));
        note_control("picture." + block.source, rect);
        height += px(5);
    }
    return block.cells.front().empty() ? height
                                       : height + flow(block.cells.front(), {Font::small, colour::muted},
                                                       false, corner + ImVec2(0, height), width);
}

float draw_row(const MarkdownBlock& block, const MarkdownStyle& style, ImVec2 corner, float width) {
    const float each = width / static_cast<float>(std::max<std::size_t>(block.cells.size(), 1));
    float height = 0;
    ImVec2 at = corner;
    for (const MarkdownLine& cell : block.cells) {
        height = std::max(height, flow(cell, {Font::small, style.colour}, block.kind == Kind::table_head, at,
                                       each - px(8)));
        at.x += each;
    }
    rule_above({corner + ImVec2(0, height + px(4)), corner + ImVec2(width, height + px(5))});
    return height + px(4);
}

float draw_block(const MarkdownBlock& block, const MarkdownStyle& style, ImVec2 corner, float width) {
    switch (block.kind) {
        case Kind::heading:
            return flow(block.cells.front(), {}, true, corner, width);
        case Kind::code:
            return flow(block.cells.front(), {Font::small, colour::accent_hovered}, false, corner, width);
        case Kind::rule:
            rule_above({corner + ImVec2(0, px(4)), corner + ImVec2(width, px(5))});
            return px(9);
        case Kind::picture:
            return draw_picture(block, style, corner, width);
        case Kind::table_head:
        case Kind::table_row:
            return draw_row(block, style, corner, width);
        case Kind::paragraph:
            break;
    }
    return flow(block.cells.front(), style, false, corner, width);
}

} // namespace

void markdown(std::string_view text, const MarkdownStyle& style) {
    bool first = true;
    for (const MarkdownBlock& block : markdown_blocks(text)) {
        if (!std::exchange(first, false)) {
            space(block.kind == Kind::heading ? 8 : block.depth > 0 ? -2 : 2);
        }
        const bool barred = block.quoted || block.kind == Kind::code;
        const float indent = std::min(room() / 2, px(list_indent_units * static_cast<float>(block.depth) +
                                                     (barred ? quote_indent_units : 0)));
        const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(indent, 0);
        const Rect rect = claim(room(), draw_block(block, style, corner, room() - indent));
        if (!block.marker.empty()) {
            draw_text({corner - ImVec2(px(list_indent_units + 12), 0),
                       corner + ImVec2(-px(6), leading(style.font))},
                      block.marker, {style.font, colour::muted}, Align::right);
        }
        if (barred) {
            const float x = corner.x - px(quote_indent_units);
            ImGui::GetWindowDrawList()->AddRectFilled({x, rect.min.y}, {x + px(3), rect.max.y},
                                                      faded(colour::accent, 0.6F), px(1));
        }
    }
}

} // namespace weightroom
