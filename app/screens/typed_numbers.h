#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace weightroom {

/// With a decimal point or a comma.
std::optional<float> typed_number(std::string_view typed);

/// Numbers with spaces between them, and perhaps a comma or a semicolon before each space. None if any part
/// is not a number.
std::vector<float> typed_numbers(std::string_view typed);

} // namespace weightroom
