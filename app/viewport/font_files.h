#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weightroom {

/// The path of the installed font with this file name.
std::optional<std::string> font_file(std::string_view name);

/// Throws InputError, naming the package, when it is not installed.
std::string required_font_file(std::string_view name, std::string_view package);

} // namespace weightroom
