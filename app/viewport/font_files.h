#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace weightroom {

/// What Inter lacks is looked for in these, in this order. Micro Hei has Chinese, Japanese and Korean at
/// Inter's size, and Droid has rarer ideographs in the same style.
inline constexpr std::array fallback_files{"DejaVuSans.ttf", "wqy-microhei.ttc", "DroidSansFallbackFull.ttf"};

/// The path of the installed font with this file name.
std::optional<std::string> font_file(std::string_view name);

/// Throws InputError, naming the package, when it is not installed.
std::string required_font_file(std::string_view name, std::string_view package);

} // namespace weightroom
