#pragma once

#include <string>
#include <string_view>

namespace weightroom {

std::string utf8_of(char32_t code_point);

/// The offsets of the characters either side of the one at `offset`, stopping at the text's ends.
std::size_t next_character(std::string_view text, std::size_t offset);
std::size_t previous_character(std::string_view text, std::size_t offset);

/// The character that starts at `offset`.
char32_t code_point_at(std::string_view text, std::size_t offset);

/// Whether `text` holds `part`, ignoring the case of ASCII letters.
bool contains_loosely(std::string_view text, std::string_view part);

} // namespace weightroom
