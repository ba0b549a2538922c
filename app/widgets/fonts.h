#pragma once

#include <imgui.h>

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

enum class Font : std::uint8_t { small, label, body, strong, reading, heading, title };

/// Inter, with icons, and with other scripts as text comes to need them.
class Fonts {
public:
    /// Throws InputError, naming the package, when Inter or the icons are not installed.
    Fonts();

    /// Notes the characters that the next `update` must add.
    void need(std::string_view text);
    /// Between frames. Returns whether it had to build ImGui's atlas again.
    bool update(float scale);
    bool wants_update() const { return missing_; }

    ImFont* operator[](Font font) const { return fonts_[static_cast<std::size_t>(font)]; }

private:
    /// Whoever types one letter of an alphabet will soon want the rest, and each build is a pause.
    void add_alphabet_of(char32_t character);
    void build();

    std::string regular_;
    std::string semibold_;
    std::string icons_;
    std::vector<std::string> fallbacks_;

    std::set<ImWchar> characters_;
    // ImGui keeps pointers into these.
    std::vector<ImWchar> text_ranges_;
    std::vector<ImWchar> icon_ranges_;
    std::array<ImFont*, 7> fonts_{};
    float scale_ = 0;
    bool missing_ = false;
    bool other_scripts_ = false;
};

} // namespace weightroom
