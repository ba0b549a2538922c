#include <fmt/core.h>

#include "app/screens/tools/rows.h"

namespace weightroom {
namespace {

constexpr float slider_gap_units = 12;

} // namespace

bool tool_button(const Desk& desk, Button spec) {
    spec.width = spec.width > 0 ? spec.width : px(tool_units);
    spec.why_not = desk.why_not_edit().empty() ? spec.why_not : desk.why_not_edit();
    return button(spec);
}

void tool_note(const Desk& desk, std::string_view note) {
    ImGui::SameLine(0, px(10));
    draw_text(claim(0, px(metric::control)), note,
              {Font::small, desk.why_not_edit().empty() ? colour::muted : colour::disabled});
}

bool tick_box(const Button& spec) {
    const float box = px(21);
    const float width = spec.width > 0 ? spec.width : box + std::ceil(text_width(spec.label, Font::small));
    const Touch touch = touch_area(spec.name, {width, px(spec.height_units)}, spec.tip, spec.why_not);
    const ImU32 ink = !spec.why_not.empty()      ? colour::disabled
                      : touch.hovered || spec.on ? colour::text
                                                 : colour::muted;
    Rect row = touch.rect;
    draw_text(row.cut_left(box), spec.on ? icon::ticked : icon::unticked,
              {Font::reading, spec.on && spec.why_not.empty() ? colour::accent : ink});
    draw_text(row, spec.label, {Font::small, ink});
    return touch.clicked;
}

void percent_slider(Slider spec, float& share) {
    spec.value_text = fmt::format("{:.0f}%", share * 100);
    spec.step = 0.05F;
    slider(spec, share);
}

void row_divider() {
    space(2);
    rule_above(claim(0, 1));
    space(1);
}

float half_of_line() {
    return std::floor((room() - px(slider_gap_units)) / 2);
}

void between_sliders() {
    ImGui::SameLine(0, px(slider_gap_units));
}

std::string_view why_not_on_selection(const Desk& desk) {
    return !desk.why_not_edit().empty() || !desk.bench().selected().empty()
               ? desk.why_not_edit()
               : "Nothing is selected. Pick up Select (S), or select all (Ctrl+A).";
}

std::string why_not_change(const Desk& desk, JointId joint) {
    return desk.bench().locks().contains(joint)
               ? desk.body().skeleton[joint].name + " is locked. Unlock it first."
               : "";
}

} // namespace weightroom
