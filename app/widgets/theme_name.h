#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace weightroom {

enum class Theme : std::uint8_t { dark, light };
inline constexpr std::array all_themes{Theme::dark, Theme::light};

constexpr std::string_view name_of(Theme theme) {
    return theme == Theme::light ? "light" : "dark";
}

} // namespace weightroom
