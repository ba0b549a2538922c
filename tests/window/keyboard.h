#pragma once

#include <string>
#include <vector>

namespace weightroom::test {

/// Puts each character of the text on a spare key of the display's keyboard, and returns their key codes in
/// order. xdotool would borrow a key for each and give it back at once, before a slow window had looked it
/// up.
std::vector<std::string> keys_for(const std::string& display_name, const std::string& text);

} // namespace weightroom::test
