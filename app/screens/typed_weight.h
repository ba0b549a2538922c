#pragma once

#include <optional>
#include <string>

namespace weightroom {

/// "0.25", ".25", "0,25" and "25%" are all a quarter. Nothing for anything but a number from 0 to 1.
std::optional<float> parse_weight(std::string text);

} // namespace weightroom
