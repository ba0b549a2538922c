#include "app/screens/author/form.h"

namespace weightroom {

bool FormFields::field(const TextBox& spec, std::string& value) {
    const ImVec2 padding{px(10), px(7)};
    const std::vector<std::string_view> lines = wrap_lines(value, Font::body, room() - 2 * padding.x);
    const auto rows = static_cast<float>(std::max(lines.size(), static_cast<std::size_t>(spec.rows)));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const Rect box{at, at + ImVec2(room(), rows * line_height(Font::body) + 2 * padding.y)};
    if (has_keyboard() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        const bool here = ImGui::IsWindowHovered();
        if (here && box.contains(ImGui::GetMousePos())) {
            if (focused_ != spec.name) {
                focus(spec.name, value);
            }
        } else if (focused_ == spec.name) {
            focused_.clear();
        }
    }
    if (focused_ == spec.name) {
        if (edit_.text() != value) {
            edit_.assign(value); // It has changed outside.
        }
        text_box(spec, edit_);
        if (take_key(Key::escape)) {
            focused_.clear();
        }
        return std::exchange(value, edit_.text()) != edit_.text();
    }
    const Touch touch = touch_area(spec.name, box.size(), spec.idle_tip, {}, Keying::field);
    if (touch.keyed) {
        focus(spec.name, value);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, colour::bar, px(metric::rounding));
    list.AddRect(box.min, box.max, touch.hovered ? colour::control_hovered : colour::line,
                 px(metric::rounding));
    ui().cursor = touch.hovered ? Cursor::text : ui().cursor;
    Rect area = box.inset(padding.x, padding.y);
    area.max.x += padding.x;
    for (const std::string_view line : lines) {
        draw_text(area.cut_top(line_height(Font::body)), value.empty() ? spec.placeholder : line,
                  {Font::body, value.empty() ? colour::disabled : colour::text});
    }
    return false;
}

void FormFields::labelled(std::string_view label, const TextBox& spec, std::string& value) {
    form_label(label);
    field(spec, value);
}

void FormFields::focus(std::string_view name, const std::string& value) {
    focused_ = name;
    edit_.assign(value);
}

void form_heading(std::string_view title, std::string_view advice) {
    paragraph(title, {Font::heading});
    space(-3);
    form_note(advice);
}

void form_label(std::string_view label) {
    space(4);
    section_label(label);
    space(-2);
}

void form_note(std::string_view text) {
    paragraph(text, {Font::small, colour::muted});
}

void form_warning(std::string_view text) {
    const Card card(faded(colour::warning, 0.11F), 10);
    icon_paragraph(icon::alert, colour::warning, text, {Font::small, colour::text});
}

void form_success(std::string_view text) {
    const Card card(faded(colour::good, 0.11F), 10);
    icon_paragraph(icon::done, colour::good, text, {Font::small, colour::text});
}

bool counter_row(std::string_view label, const Counter& spec, int& value) {
    draw_text(claim(room() - px(counter_units + metric::gap), px(metric::control)), label,
              {Font::small, colour::prose});
    tooltip(spec.tip);
    ImGui::SameLine();
    return counter(spec, value);
}

bool tidy_slider(const Slider& spec, float& value) {
    const bool held = slider(spec, value).held;
    if (held) {
        const double steps = std::round(1 / static_cast<double>(spec.step));
        value =
            steps > 1 ? static_cast<float>(std::round(static_cast<double>(value) * steps) / steps) : value;
    }
    return held;
}

RowClick list_row(const ListRow& row) {
    const float cross = row.remove_tip.empty() ? 0 : px(metric::control + 2);
    const Touch touch = touch_area(row.name, {room() - cross, px(metric::control)}, "Show " + row.title);
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              row.chosen      ? faded(colour::accent, 0.18F)
                                              : touch.hovered ? colour::control
                                                              : colour::card,
                                              px(metric::rounding));
    Rect inside = touch.rect.inset(px(10), 0);
    draw_text(inside.cut_left(std::min(text_width(row.title) + px(8), inside.width())), row.title,
              {Font::body, row.chosen ? colour::accent_hovered : colour::text});
    if (inside.width() > px(24)) {
        draw_text(inside, row.detail, {Font::small, colour::muted}, Align::right);
    }
    if (cross > 0) {
        ImGui::SameLine(0, px(2));
        if (button({.name = row.name + ".remove",
                    .icon = icon::close,
                    .look = Look::quiet,
                    .tip = row.remove_tip,
                    .why_not = row.why_not_remove})) {
            return RowClick::remove;
        }
    }
    return touch.clicked ? RowClick::choose : RowClick::none;
}

} // namespace weightroom
