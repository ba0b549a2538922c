#include "app/widgets/theme.h"

#include <cmath>
#include <utility>

namespace weightroom {
namespace {

constexpr ImU32 opaque(std::uint32_t rgb) {
    return packed(hex_colour(rgb));
}

constexpr Palette dark_palette{.panel = opaque(0x191C23),
                               .bar = opaque(0x111318),
                               .card = opaque(0x22262F),
                               .control = opaque(0x2D333F),
                               .control_hovered = opaque(0x3A4252),
                               .line = opaque(0x2C313C),
                               .text = opaque(0xEDF0F5),
                               .prose = opaque(0xD0D6E0),
                               .muted = opaque(0x9AA4B5),
                               .disabled = opaque(0x666F80),
                               .accent = packed(accent_colour),
                               .accent_hovered = opaque(0x86CAFF),
                               .on_accent = opaque(0x07192A),
                               .good = opaque(0x5FD39A),
                               .warning = opaque(0xFFB454)};

/// A projector washes out pale inks, so these are darker than a monitor would need.
constexpr Palette light_palette{.panel = opaque(0xF1F3F7),
                                .bar = opaque(0xE3E7EE),
                                .card = opaque(0xFFFFFF),
                                .control = opaque(0xD8DEE7),
                                .control_hovered = opaque(0xC3CCD9),
                                .line = opaque(0xCDD4DE),
                                .text = opaque(0x10141B),
                                .prose = opaque(0x232A36),
                                .muted = opaque(0x485365),
                                .disabled = opaque(0x838D9D),
                                .accent = opaque(0x0B62B8),
                                .accent_hovered = opaque(0x084E96),
                                .on_accent = opaque(0xFFFFFF),
                                .good = opaque(0x0B6B3F),
                                .warning = opaque(0x964500)};

} // namespace

Palette colour::in_use = dark_palette;

const Palette& palette_of(Theme theme) {
    return theme == Theme::light ? light_palette : dark_palette;
}

OnPicture::OnPicture() : outer_(std::exchange(colour::in_use, dark_palette)) {}

OnPicture::~OnPicture() {
    colour::in_use = outer_;
}

void apply_theme(Theme theme, float scale) {
    colour::in_use = palette_of(theme);
    const auto pixels = [&](float units) { return std::round(units * scale); };
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {pixels(metric::gap), pixels(metric::gap)};
    style.ItemSpacing = {pixels(metric::gap), pixels(metric::gap)};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.WindowRounding = pixels(metric::rounding);
    style.PopupRounding = pixels(8);
    style.PopupBorderSize = 1;
    style.ScrollbarSize = pixels(10);
    style.ScrollbarRounding = pixels(5);

    const auto set = [&](ImGuiCol slot, ImU32 value) {
        style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
    };
    set(ImGuiCol_Text, colour::text);
    set(ImGuiCol_PopupBg, colour::card);
    set(ImGuiCol_Border, colour::control_hovered);
    set(ImGuiCol_ScrollbarBg, 0);
    set(ImGuiCol_ScrollbarGrab, colour::control_hovered);
    set(ImGuiCol_ScrollbarGrabHovered, colour::disabled);
    set(ImGuiCol_ScrollbarGrabActive, colour::muted);
}

} // namespace weightroom
