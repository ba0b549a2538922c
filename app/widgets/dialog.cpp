#include "app/widgets/dialog.h"

#include <algorithm>

namespace weightroom {

Dialog::Dialog(const char* name, std::string_view title, float width_units)
    : was_under_dialog_(std::exchange(ui().under_dialog, false)),
      outer_margin_(std::exchange(ui().right_margin, 0.0F)) {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ui().dialog_shown = true;

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(window);
    ImGui::Begin((std::string(name) + " shade").c_str(), nullptr, fixed | ImGuiWindowFlags_NoBackground);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddRectFilled({0, 0}, window, IM_COL32(5, 6, 9, 170));
    list.PopClipRect();
    const bool shade_clicked = ImGui::IsWindowFocused();
    ImGui::End();

    const float width = std::min(px(width_units), window.x - px(32));
    ImGui::SetNextWindowPos(window * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y - px(24)});
    if (shade_clicked) {
        ImGui::SetNextWindowFocus();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(24), px(20)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(12));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::card);
    ImGui::Begin(name, nullptr, fixed | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    if (ImGui::IsWindowAppearing()) {
        busy_for(0); // ImGui spends a window's first frame measuring it.
    }
    paragraph(title, {Font::heading});
    space(4);
}

Dialog::~Dialog() {
    ImGui::End();
    ui().under_dialog = was_under_dialog_;
    ui().right_margin = outer_margin_;
}

bool dialog_aside(Button spec) {
    const ImVec2 row = ImGui::GetCursorScreenPos();
    spec.look = Look::link;
    ImGui::SetCursorScreenPos(row + ImVec2(-px(7), px(10)));
    const bool clicked = button(spec);
    ImGui::SetCursorScreenPos(row);
    return clicked;
}

Answer dialog_buttons(Button yes, Button no) {
    space(10);
    const std::string yes_tip = std::string(yes.label) + " (Enter)";
    const std::string no_tip = std::string(no.label) + " (Esc)";
    yes.tip = yes.tip.empty() ? yes_tip : yes.tip;
    no.tip = no.tip.empty() ? no_tip : no.tip;
    yes.look = Look::primary;
    yes.width = std::max(width_of(yes), px(84));
    const float widths = (yes.name.empty() ? -px(metric::gap) : yes.width) +
                         (no.name.empty() ? 0 : width_of(no) + px(metric::gap));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - widths);
    Answer answer = take_key(Key::escape) ? Answer::no : Answer::none;
    if (!no.name.empty()) {
        answer = button(no) ? Answer::no : answer;
        ImGui::SameLine();
    }
    if (!yes.name.empty() && (button(yes) || (yes.why_not.empty() && take_key(Key::enter)))) {
        answer = Answer::yes;
    }
    return answer;
}

bool waiting_dialog(std::string_view title, float share, Button cancel, std::string_view detail) {
    busy_for(0.1);
    const Dialog dialog("waiting", title, 430);
    if (!detail.empty()) {
        paragraph(detail);
    }
    progress_bar(claim(0, px(6)), share);
    cancel.label = "Cancel";
    return !cancel.name.empty() && dialog_buttons({}, cancel) == Answer::no;
}

} // namespace weightroom
