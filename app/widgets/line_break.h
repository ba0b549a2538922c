#pragma once

#include <string_view>

namespace weightroom {

/// Where a line ends, when only `fitting` bytes of the text fit it: after a space, or beside a Chinese or
/// Japanese character, but never so that a closing mark starts a line or an opening one ends it. With no such
/// place it ends inside the word, and always takes a character.
std::size_t line_break(std::string_view text, std::size_t fitting);

} // namespace weightroom
