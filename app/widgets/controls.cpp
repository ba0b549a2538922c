#include "app/widgets/controls.h"

#include <algorithm>

namespace weightroom {
namespace {

Font font_of(Look look) {
    return look == Look::primary ? Font::strong : look == Look::link ? Font::label : Font::body;
}

float content_width(const Button& spec) {
    const Font font = font_of(spec.look);
    const float gap = !spec.icon.empty() && !spec.label.empty() ? px(7) : 0;
    return std::ceil(text_width(spec.icon, font) + gap + text_width(spec.label, font));
}

ImU32 fill_of(const Button& spec, const Touch& touch) {
    const bool boxed = spec.look == Look::plain || spec.look == Look::primary;
    if (!spec.why_not.empty()) {
        return boxed ? faded(colour::control, 0.45F) : 0;
    }
    if (spec.look == Look::primary) {
        return touch.hovered && !touch.held ? colour::accent_hovered : colour::accent;
    }
    if (spec.on) {
        return faded(colour::accent, touch.hovered ? 0.27F : 0.18F);
    }
    if (boxed) {
        return touch.hovered && !touch.held ? colour::control_hovered : colour::control;
    }
    return touch.hovered ? colour::control : 0;
}

ImU32 ink_of(const Button& spec, const Touch& touch) {
    if (!spec.why_not.empty()) {
        return colour::disabled;
    }
    if (spec.look == Look::primary) {
        return colour::on_accent;
    }
    if (spec.on || spec.look == Look::link) {
        return colour::accent_hovered;
    }
    return spec.look == Look::quiet && !touch.hovered ? colour::muted : colour::text;
}

void fill(Rect rect, ImU32 colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour, px(metric::rounding));
}

/// Rings the last item, and scrolls to it when the focus arrives.
void show_focus(Rect rect, bool arrived) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect visible{list.GetClipRectMin(), list.GetClipRectMax()};
    if (arrived && (rect.min.y < visible.min.y || rect.max.y > visible.max.y)) {
        ImGui::SetScrollHereY();
    }
    ImDrawList& top = *ImGui::GetForegroundDrawList();
    const Rect reach = visible.inset(-px(3), -px(3));
    const Rect ring = rect.inset(-px(3), -px(2));
    top.PushClipRect(reach.min, reach.max);
    top.AddRect(ring.min, ring.max, colour::accent_hovered, px(metric::rounding + 2), 0, px(2));
    top.PopClipRect();
}

/// Adds to the touch what the keyboard does. Returns whether the control has the focus.
bool follow_focus(Touch& touch, ImGuiID control, Keying keying, bool enabled) {
    const Focus::Keys keys =
        ui().under_dialog ? Focus::Keys{} : ui().focus.visit(control, keying, ui().dialog_shown);
    if (keys.focused) {
        show_focus(touch.rect, keys.arrived);
    }
    if (keys.focused && enabled) {
        touch.hovered = true;
        touch.keyed = keys.pressed;
        touch.clicked = touch.clicked || keys.pressed;
        touch.nudge = keys.nudge;
        touch.released = touch.released || keys.nudge_over;
    }
    return keys.focused;
}

} // namespace

Touch touch_area(std::string_view name, ImVec2 size, std::string_view tip, std::string_view why_not,
                 Keying keying) {
    const bool enabled = why_not.empty();
    ImGui::PushID(name.data(), name.data() + name.size());
    const ImGuiID control = ImGui::GetID("");
    const bool clicked = ImGui::InvisibleButton("", {size.x > 0 ? size.x : room(), std::max(1.0F, size.y)});
    ImGui::PopID();
    Touch touch{.rect = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()},
                .hovered = enabled && ImGui::IsItemHovered(),
                .held = enabled && ImGui::IsItemActive(),
                .clicked = enabled && clicked,
                .released = enabled && ImGui::IsItemDeactivated()};
    const std::string_view explanation = enabled ? tip : why_not;
    note_control(name, touch.rect, enabled, !explanation.empty());
    if (clicked && !enabled) {
        ui().resting_since = 0; // Whoever clicks a disabled control wants the reason at once.
    }
    if (follow_focus(touch, control, keying, enabled)) {
        ui().shown.focused = name;
        tooltip_for_keyboard(keying == Keying::text ? "" : explanation, touch.keyed || touch.nudge != 0);
    } else {
        tooltip(explanation);
    }
    return touch;
}

void draw_row_ground(const Touch& touch, bool chosen) {
    if (chosen || touch.hovered) {
        fill(touch.rect, chosen ? faded(colour::accent, 0.18F) : colour::control);
    }
}

float width_of(const Button& spec) {
    if (spec.width > 0) {
        return spec.width;
    }
    return spec.label.empty() ? px(spec.height_units)
                              : content_width(spec) + px(spec.look == Look::link ? 14 : 24);
}

bool button(const Button& spec) {
    const Touch touch =
        touch_area(spec.name, {width_of(spec), px(spec.height_units)}, spec.tip, spec.why_not);
    fill(touch.rect, fill_of(spec, touch));
    const TextStyle style{font_of(spec.look), ink_of(spec, touch)};
    // Where room is short the icon goes before any of the label does.
    const bool with_icon =
        !spec.icon.empty() && (spec.label.empty() || content_width(spec) + px(8) <= touch.rect.width());
    if (!with_icon) {
        draw_text(touch.rect.inset(px(3), 0), spec.label, style, Align::centre);
        return touch.clicked;
    }
    const Rect content = touch.rect.inset((touch.rect.width() - content_width(spec)) / 2, 0);
    draw_text(content, spec.icon, style);
    draw_text(content, spec.label, style, Align::right);
    return touch.clicked;
}

Touch slider(const Slider& spec, float& value) {
    Touch touch =
        touch_area(spec.name, {spec.width, px(metric::control)}, spec.tip, spec.why_not, Keying::slide);
    const bool enabled = spec.why_not.empty();
    const Rect track = touch.rect.inset(px(6), 0);
    const float range = std::max(spec.most - spec.least, spec.step);
    if (touch.held || touch.nudge != 0) {
        constexpr float presses_end_to_end = 20;
        const float wanted =
            touch.held
                ? spec.least + range * (ImGui::GetMousePos().x - track.min.x) / track.width()
                : value + static_cast<float>(touch.nudge) *
                              std::max(spec.step, ui().input.held.shift ? 0 : range / presses_end_to_end);
        touch.held = true;
        value = std::clamp(std::round(wanted / spec.step) * spec.step, spec.least, spec.most);
    }
    const auto x_of = [&](float at) {
        return track.min.x + track.width() * std::clamp((at - spec.least) / range, 0.0F, 1.0F);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float y = touch.rect.max.y - px(6);
    const float half = px(2);
    list.AddRectFilled({touch.rect.min.x, y - half}, {touch.rect.max.x, y + half}, colour::control, half);
    const float origin = spec.least >= 0 ? touch.rect.min.x : x_of(0);
    list.AddRectFilled({std::min(origin, x_of(value)), y - half}, {std::max(origin, x_of(value)), y + half},
                       enabled ? colour::accent : colour::control_hovered, half);
    list.AddCircleFilled({x_of(value), y}, px(touch.hovered || touch.held ? 7 : 6),
                         enabled ? colour::text : colour::disabled);

    Rect caption = Rect(touch.rect).cut_top(px(16));
    draw_text(caption.cut_right(text_width(spec.value_text, Font::label) + px(4)), spec.value_text,
              {Font::label, enabled ? colour::text : colour::disabled}, Align::right);
    draw_text(caption, spec.label, {Font::small, enabled ? colour::muted : colour::disabled});
    return touch;
}

bool counter(const Counter& spec, int& value) {
    const int was = value;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float side = px(23);
    fill({at, at + ImVec2(px(counter_units), px(metric::control))}, colour::bar);
    const auto nudge = [&](const char* suffix, const char* symbol) {
        const Touch touch =
            touch_area(std::string(spec.name) + suffix, {side, px(metric::control)}, spec.tip, spec.why_not);
        const ImU32 ink = !spec.why_not.empty() ? colour::disabled
                          : touch.hovered       ? colour::text
                                                : colour::muted;
        draw_text(touch.rect, symbol, {Font::small, ink}, Align::centre);
        return touch.clicked;
    };
    if (nudge(".less", icon::minus)) {
        value = std::max(spec.least, (value - 1) / spec.step * spec.step);
    }
    ImGui::SameLine(0, 0);
    draw_text(claim(px(counter_units) - 2 * side, px(metric::control)), std::to_string(value),
              {Font::strong, spec.why_not.empty() ? colour::text : colour::disabled}, Align::centre);
    tooltip(spec.why_not.empty() ? spec.tip : spec.why_not);
    ImGui::SameLine(0, 0);
    if (nudge(".more", icon::plus)) {
        value = std::min(spec.most, (value / spec.step + 1) * spec.step);
    }
    return value != was;
}

std::optional<std::size_t> segments(const Choice& spec) {
    const float width = spec.width > 0 ? spec.width : room();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    fill({at, at + ImVec2(width, px(metric::control))}, colour::bar);
    float spare = width;
    for (const std::string& option : spec.options) {
        spare -= text_width(option, Font::small);
    }
    std::optional<std::size_t> clicked;
    for (std::size_t index = 0; index < spec.options.size(); ++index) {
        const std::string& option = spec.options[index];
        if (index > 0) {
            ImGui::SameLine(0, 0);
        }
        const float own =
            std::floor(text_width(option, Font::small) + spare / static_cast<float>(spec.options.size()));
        const Touch touch = touch_area(std::string(spec.name) + "." + option,
                                       {std::max(own, 1.0F), px(metric::control)}, spec.tip, spec.why_not);
        const bool chosen = spec.chosen == index;
        fill(touch.rect.inset(px(2), px(2)), !chosen                ? 0
                                             : spec.why_not.empty() ? colour::control_hovered
                                                                    : colour::card);
        const ImU32 ink = chosen || touch.hovered ? colour::text : colour::muted;
        draw_text(touch.rect, option, {Font::small, spec.why_not.empty() ? ink : colour::disabled},
                  Align::centre);
        clicked = touch.clicked ? index : clicked;
    }
    return clicked;
}

void progress_bar(Rect rect, float share) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float reached = std::max(rect.height(), rect.width() * std::clamp(share, 0.0F, 1.0F));
    list.AddRectFilled(rect.min, rect.max, colour::control, rect.height() / 2);
    list.AddRectFilled(rect.min, {rect.min.x + reached, rect.max.y}, colour::accent, rect.height() / 2);
}

std::optional<float> splitter(std::string_view name, Rect strip) {
    ImGui::SetCursorScreenPos(strip.min);
    const Touch touch = touch_area(name, strip.size(), "Drag to change the panel's width", {}, Keying::slide);
    if (!ui().under_dialog) {
        ui().focus.put_last();
    }
    if (touch.hovered || touch.held) {
        ui().cursor = Cursor::sideways;
        const Rect bar = strip.inset(px(1), 0);
        ImGui::GetWindowDrawList()->AddRectFilled(bar.min, bar.max, faded(colour::accent, 0.6F));
    }
    if (touch.nudge != 0) {
        return strip.centre().x + px(16) * static_cast<float>(touch.nudge);
    }
    return touch.held ? std::optional(ImGui::GetMousePos().x) : std::nullopt;
}

} // namespace weightroom
