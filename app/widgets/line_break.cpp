#include "app/widgets/line_break.h"

#include <algorithm>

#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

constexpr std::u32string_view never_first =
    U"、。，．：；！？）］｝〉》」』】〕・ー々ゝゞヽヾ～…’”ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;!?"
    U")]}%";
constexpr std::u32string_view never_last = U"（［｛〈《「『【〔‘“([{";

/// Ideographs, kana and their punctuation. Korean has spaces between its words, and breaks at those.
bool written_without_spaces(char32_t character) {
    return (character >= 0x2E80 && character < 0x3130) || (character >= 0x3190 && character < 0xA000) ||
           (character >= 0xF900 && character < 0xFB00) || (character >= 0xFF00 && character < 0xFFA0) ||
           (character >= 0x20000 && character < 0x40000);
}

bool breaks_between(char32_t before, char32_t after) {
    return (written_without_spaces(before) || written_without_spaces(after)) &&
           never_first.find(after) == std::u32string_view::npos &&
           never_last.find(before) == std::u32string_view::npos;
}

} // namespace

std::size_t line_break(std::string_view text, std::size_t fitting) {
    for (std::size_t at = fitting; at > 0; at = previous_character(text, at)) {
        if (text[at] == ' ' && !text.substr(at).starts_with(" %")) { // A per cent sign stays with its number.
            return at + 1;
        }
        if (breaks_between(code_point_at(text, previous_character(text, at)), code_point_at(text, at))) {
            return at;
        }
    }
    return std::max(fitting, next_character(text, 0));
}

} // namespace weightroom
