#include "app/widgets/utf8.h"

#include <algorithm>
#include <cctype>

namespace weightroom {
namespace {

bool continues(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

std::string utf8_of(char32_t code_point) {
    if (code_point < 0x80) {
        return {static_cast<char>(code_point)};
    }
    const unsigned following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    std::string bytes(1, static_cast<char>((0xFF80U >> following) | (code_point >> (6 * following))));
    for (unsigned left = following; left > 0; --left) {
        bytes += static_cast<char>(0x80U | ((code_point >> (6 * (left - 1))) & 0x3FU));
    }
    return bytes;
}

std::size_t next_character(std::string_view text, std::size_t offset) {
    do {
        ++offset;
    } while (offset < text.size() && continues(text[offset]));
    return std::min(offset, text.size());
}

std::size_t previous_character(std::string_view text, std::size_t offset) {
    while (offset > 0 && continues(text[--offset])) {
    }
    return offset;
}

char32_t code_point_at(std::string_view text, std::size_t offset) {
    const std::size_t bytes = std::min<std::size_t>(next_character(text, offset) - offset, 4);
    char32_t code_point = static_cast<unsigned char>(text[offset]) & (bytes == 1 ? 0xFFU : 0x7FU >> bytes);
    for (std::size_t byte = 1; byte < bytes; ++byte) {
        code_point = (code_point << 6U) | (static_cast<unsigned char>(text[offset + byte]) & 0x3FU);
    }
    return code_point;
}

bool contains_loosely(std::string_view text, std::string_view part) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return part.empty() ||
           std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

} // namespace weightroom
