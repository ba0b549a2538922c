#include <algorithm>

#include "app/widgets/controls.h"
#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

/// A menu with more rows than this scrolls, and can be filtered.
constexpr std::size_t most_rows = 9;
constexpr float row_units = 28;

bool closed_box(const Choice& spec, Rect& rect) {
    const Touch touch = touch_area(spec.name, {spec.width, px(metric::control)}, spec.tip, spec.why_not);
    const bool enabled = spec.why_not.empty();
    rect = touch.rect;
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, touch.hovered ? colour::card : colour::bar,
                                              px(metric::rounding));
    Rect inside = rect.inset(px(9), 0);
    const Rect corner = inside.cut_right(px(12));
    const ImVec2 tip{corner.max.x - px(4), corner.centre().y + px(2)};
    const std::array chevron{tip - ImVec2(px(4), px(4)), tip, tip + ImVec2(px(4), -px(4))};
    ImGui::GetWindowDrawList()->AddPolyline(chevron.data(), chevron.size(),
                                            enabled ? colour::muted : colour::disabled, 0, 1.5F * ui().scale);
    std::string_view label = spec.chosen ? std::string_view(spec.options[*spec.chosen]) : "Choose…";
    const TextStyle style{Font::small, enabled ? colour::text : colour::disabled};
    // A joint's name that is cut short keeps its side.
    if (label.size() > 2 && text_width(label, Font::small) > inside.width() + 1 &&
        (label[label.size() - 2] == '.' || label[label.size() - 2] == '_')) {
        const std::string_view side = label.substr(label.size() - 1);
        draw_text(inside.cut_right(text_width(side, Font::small) + px(2)), side, style);
        label.remove_suffix(1);
    }
    draw_text(inside, label, style);
    return touch.clicked;
}

void filter_row() {
    std::string& filter = ui().menu_filter;
    filter += ui().input.text;
    if (ui().input.key == Key::backspace) {
        filter.resize(previous_character(filter, filter.size()));
    }
    Rect row = claim(0, px(row_units)).inset(px(8), 0);
    draw_text(row.cut_left(px(20)), icon::search, {Font::small, colour::muted});
    draw_text(row, filter.empty() ? std::string_view("Type to filter") : filter,
              {Font::small, filter.empty() ? colour::muted : colour::text});
}

std::optional<std::size_t> option_rows(const Choice& spec, bool just_opened) {
    std::optional<std::size_t> picked;
    for (std::size_t index = 0; index < spec.options.size(); ++index) {
        const std::string& option = spec.options[index];
        if (!contains_loosely(option, ui().menu_filter)) {
            continue;
        }
        ImGui::PushID(static_cast<int>(index)); // Options need not differ.
        const Touch row = touch_area("option." + option, {0, px(row_units)},
                                     text_width(option) + px(16) > room()
                                         ? option
                                         : std::string_view("Choose this. ↑, ↓ and Enter work too"));
        ImGui::PopID();
        if (row.hovered) {
            ImGui::GetWindowDrawList()->AddRectFilled(row.rect.min, row.rect.max, colour::control_hovered,
                                                      px(4));
        }
        const bool chosen = spec.chosen == index;
        draw_text(row.rect.inset(px(8), 0), option,
                  {Font::body, chosen ? colour::accent_hovered : colour::text});
        if (chosen) {
            ui().focus.start_at_last();
        }
        if (chosen && just_opened) {
            ImGui::SetScrollHereY();
        }
        if (row.clicked || (!picked && ui().input.key == Key::enter && !ui().menu_filter.empty())) {
            picked = index;
        }
    }
    return picked;
}

/// Under the box, or over it where there is no room below.
Rect menu_place(const Choice& spec, Rect box) {
    float width = box.width();
    for (const std::string& option : spec.options) {
        width = std::max(width, std::min(px(340), text_width(option) + px(44)));
    }
    const std::size_t rows = spec.options.size() > most_rows ? most_rows + 1 : spec.options.size();
    const float height = px(row_units) * static_cast<float>(rows) + 2 * px(metric::gap);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float below = box.max.y + px(4);
    const ImVec2 corner{std::min(box.min.x, window.x - width - px(8)),
                        below + height < window.y ? below : std::max(0.0F, box.min.y - px(4) - height)};
    return {corner, corner + ImVec2(width, height)};
}

} // namespace

std::optional<std::size_t> dropdown(const Choice& spec) {
    const std::string id(spec.name);
    Rect box;
    const bool just_opened = closed_box(spec, box);
    if (just_opened) {
        ImGui::OpenPopup(id.c_str());
        ui().menu_filter.clear();
    }
    if (!ImGui::IsPopupOpen(id.c_str())) {
        return std::nullopt;
    }
    const Rect place = menu_place(spec, box);
    ImGui::SetNextWindowPos(place.min);
    ImGui::SetNextWindowSize(place.size());
    std::optional<std::size_t> picked;
    if (const Menu menu{id.c_str(), ImGuiWindowFlags_NoScrollbar}) {
        if (spec.options.size() > most_rows) {
            filter_row();
        }
        {
            const Panel rows("rows",
                             {ImGui::GetCursorScreenPos(), place.inset(px(metric::gap), px(metric::gap)).max},
                             {0, 0});
            picked = option_rows(spec, just_opened);
        }
        if (picked) {
            ImGui::CloseCurrentPopup();
        }
    }
    return picked;
}

} // namespace weightroom
