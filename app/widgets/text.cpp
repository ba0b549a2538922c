#include "app/widgets/text.h"

#include <algorithm>
#include <cfloat>

#include "app/widgets/line_break.h"
#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

/// How many bytes of the text fit the width.
std::size_t fitting(std::string_view text, Font font, float width) {
    const ImFont& face = *ui().fonts[font];
    const char* rest = text.data();
    face.CalcTextSizeA(face.FontSize, width + 0.5F, 0, text.data(), text.data() + text.size(), &rest);
    return static_cast<std::size_t>(rest - text.data());
}

void put(ImVec2 at, std::string_view text, TextStyle style) {
    if (!text.empty()) {
        const ImFont* face = ui().fonts[style.font];
        ImGui::GetWindowDrawList()->AddText(face, face->FontSize, {std::round(at.x), std::floor(at.y)},
                                            style.colour, text.data(), text.data() + text.size());
    }
}

void note_text(std::string_view text, Rect rect) {
    ui().fonts.need(text);
    if (ImGui::IsRectVisible(rect.min, rect.max)) {
        ui().shown.texts.emplace_back(text);
    }
}

void wrapped(std::string_view text, TextStyle style, float width) {
    const std::vector<std::string_view> lines = wrap_lines(text, style.font, width);
    const float step = line_height(style.font);
    const Rect rect = claim(width, step * static_cast<float>(lines.size()));
    note_text(text, rect);
    ImVec2 at = rect.min + ImVec2(0, (step - ui().fonts[style.font]->FontSize) / 2);
    for (const std::string_view line : lines) {
        put(at, line, style);
        at.y += step;
    }
}

void explain(std::string_view text, bool used, bool beside_item) {
    constexpr double delay_seconds = 0.5;
    Ui& shared = ui();
    const ImVec2 corner = ImGui::GetItemRectMin();
    const auto item = static_cast<ImGuiID>(static_cast<int>(corner.x) * 8191 + static_cast<int>(corner.y));
    // The pointer may rest on one control while the keyboard is on another, which then has the word.
    if (text.empty() || (!beside_item && shared.focus.is_on())) {
        shared.resting_on = shared.resting_on == item ? 0 : shared.resting_on;
        return;
    }
    if (shared.resting_on != item) {
        shared.resting_on = item;
        shared.resting_since = ImGui::GetTime();
    }
    if (used) {
        shared.resting_since = DBL_MAX; // A control that has been used needs no explaining.
    }
    const double wait = shared.resting_since + delay_seconds - ImGui::GetTime();
    if (wait > 0) {
        if (wait <= delay_seconds) {
            wake_in(wait);
        }
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(7)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_PopupBg, colour::bar);
    if (beside_item) { // On the side of the item that has more of the window.
        const Rect rect{corner, ImGui::GetItemRectMax()};
        const ImVec2 window = ImGui::GetIO().DisplaySize;
        const bool right = rect.centre().x > window.x / 2;
        const bool low = rect.centre().y > window.y / 2;
        ImGui::SetNextWindowPos(
            {right ? rect.max.x : rect.min.x, low ? rect.min.y - px(8) : rect.max.y + px(8)},
            ImGuiCond_Always, {right ? 1.0F : 0.0F, low ? 1.0F : 0.0F});
    }
    ImGui::BeginTooltip();
    wrapped(text, {Font::small, colour::text}, std::min(px(280), text_width(text, Font::small) + 1));
    if (ImGui::IsWindowAppearing()) {
        wake_in(0); // ImGui spends a window's first frame measuring it.
    }
    ImGui::EndTooltip();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

} // namespace

float text_width(std::string_view text, Font font) {
    const ImFont& face = *ui().fonts[font];
    return text.empty()
               ? 0
               : face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

float line_height(Font font) {
    return std::round(ui().fonts[font]->FontSize * 1.18F);
}

std::vector<std::string_view> wrap_lines(std::string_view text, Font font, float width) {
    std::vector<std::string_view> lines;
    while (true) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        std::size_t end = whole.empty() ? 0 : fitting(whole, font, width);
        if (end < whole.size()) {
            end = line_break(whole, end);
        }
        lines.push_back(whole.substr(0, end));
        if (end == text.size()) {
            return lines;
        }
        text.remove_prefix(end == whole.size() ? end + 1 : end);
    }
}

void draw_text(Rect rect, std::string_view text, TextStyle style, Align align) {
    note_text(text, rect);
    std::string shortened;
    if (text_width(text, style.font) > rect.width() + 1 && next_character(text, 0) < text.size()) {
        shortened = text.substr(0, fitting(text, style.font, rect.width() - text_width("…", style.font)));
        text = shortened.append("…");
    }
    const float spare = rect.width() - text_width(text, style.font);
    const float indent = align == Align::left ? 0 : align == Align::centre ? spare / 2 : spare;
    put({rect.min.x + indent, rect.centre().y - ui().fonts[style.font]->FontSize / 2}, text, style);
}

void paragraph(std::string_view text, TextStyle style) {
    wrapped(text, style, room());
}

void icon_paragraph(const char* icon, ImU32 icon_colour, std::string_view text, TextStyle style) {
    draw_text(claim(px(16), line_height(style.font)), icon, {style.font, icon_colour}, Align::centre);
    ImGui::SameLine();
    paragraph(text, style);
}

void section_label(std::string_view text) {
    paragraph(text, {Font::label, colour::muted});
}

void tooltip(std::string_view text) {
    explain(ImGui::IsItemHovered() ? text : "", ImGui::IsAnyMouseDown(), false);
}

void tooltip_for_keyboard(std::string_view text, bool used) {
    explain(text, used, true);
}

void rule_above(Rect rect) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, {rect.max.x, rect.min.y + 1}, colour::line);
}

void rule_left_of(Rect rect) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, {rect.min.x + 1, rect.max.y}, colour::line);
}

} // namespace weightroom
