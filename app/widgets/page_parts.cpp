#include "app/widgets/page_parts.h"

#include <algorithm>

#include "engine/text.h"

namespace weightroom {

PageColumn::PageColumn(float width) : outer_margin_(ui().right_margin) {
    ui().right_margin += room() - width;
    ImGui::BeginGroup();
}

PageColumn::~PageColumn() {
    ImGui::EndGroup();
    ui().right_margin = outer_margin_;
}

float centring_margin(Rect rect, float page_units) {
    return std::max(px(28), std::floor((rect.width() - px(page_units)) / 2));
}

void scroll_by_keys() {
    if (ui().was_typing) {
        return;
    }
    const float step = ImGui::GetWindowHeight() / 3;
    if (take_key(Key::down)) {
        ImGui::SetScrollY(ImGui::GetScrollY() + step);
    } else if (take_key(Key::up)) {
        ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() - step));
    } else if (take_key(Key::home)) {
        ImGui::SetScrollY(0);
    } else if (take_key(Key::end)) {
        ImGui::SetScrollY(ImGui::GetScrollMaxY());
    }
}

float wrapped_height(std::string_view text, Font font, float width) {
    return static_cast<float>(wrap_lines(text, font, width).size()) * line_height(font);
}

std::vector<std::string_view> first_lines(std::string_view text, Font font, float width, std::size_t most) {
    std::vector<std::string_view> lines = wrap_lines(text, font, width);
    if (lines.size() > most) {
        lines.resize(most);
        if (!lines.empty()) {
            const std::string_view rest =
                text.substr(static_cast<std::size_t>(lines.back().data() - text.data()));
            lines.back() = rest.substr(0, rest.find('\n'));
        }
    }
    std::ranges::transform(lines, lines.begin(), trimmed);
    return lines;
}

void outcome_paragraph(bool went_well, std::string_view text, TextStyle style) {
    icon_paragraph(went_well ? icon::check : icon::alert, went_well ? colour::good : colour::warning, text,
                   style);
}

void draw_checklist_item(Rect rect, std::string_view title, bool done) {
    draw_text(rect.cut_left(px(21)), done ? icon::done : icon::to_do,
              {Font::body, done ? colour::good : colour::disabled});
    draw_text(rect, title, {Font::body, done ? colour::text : colour::muted});
}

} // namespace weightroom
