#include "app/widgets/theme.h"

#include <cmath>

namespace weightroom {

void apply_theme(float scale) {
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
