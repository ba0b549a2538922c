#include "app/widgets/ui.h"

#include <algorithm>

#include "app/window/imgui_bridge.h"

namespace weightroom {

void Ui::begin_frame(FrameInput frame_input) {
    input = std::move(frame_input);
    shown = {};
    cursor = Cursor::arrow;
    wake_seconds.reset();
    busy = false;
    under_dialog = std::exchange(dialog_shown, false);
    was_typing = std::exchange(typing, false);
    focus.begin_frame(input, was_typing);
}

Ui& ui() {
    return *static_cast<Ui*>(ImGui::GetIO().UserData);
}

float px(float units) {
    return std::round(units * ui().scale);
}

void wake_in(double seconds) {
    ui().wake_seconds = std::min(seconds, ui().wake_seconds.value_or(seconds));
}

void busy_for(double seconds) {
    ui().busy = true;
    wake_in(seconds);
}

bool has_keyboard() {
    return !ui().under_dialog && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
}

bool take_key(Key key) {
    if (ui().input.key != key || !has_keyboard()) {
        return false;
    }
    ui().input.key.reset();
    return true;
}

bool typed(char character) {
    return has_keyboard() && !ui().was_typing && ui().input.text.find(character) != std::string::npos;
}

float room() {
    return std::max(1.0F, ImGui::GetContentRegionAvail().x - ui().right_margin);
}

Rect claim(float width, float height) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{width > 0 ? width : room(), height};
    ImGui::Dummy(size);
    return {at, at + size};
}

void space(float units) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(units));
}

float share_of_line(int count) {
    return std::floor((room() - px(metric::gap) * static_cast<float>(count - 1)) / static_cast<float>(count));
}

void note_control(std::string_view name, Rect rect, bool enabled, bool explained) {
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect visible = Rect{list.GetClipRectMin(), list.GetClipRectMax()}.inset(-1, -1);
    if (visible.contains(rect.min) && visible.contains(rect.max)) {
        ui().shown.controls.push_back({std::string(name), rect, enabled && !ui().under_dialog, explained});
    }
}

Panel::Panel(const char* name, Rect rect, ImVec2 padding, bool scrolls) {
    ImGui::SetCursorScreenPos(rect.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_padded_child(
        name, {std::max(1.0F, rect.width()), std::max(1.0F, rect.height())},
        scrolls ? ImGuiWindowFlags_None : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

Panel::~Panel() {
    ImGui::EndChild();
}

Menu::Menu(const char* name, ImGuiWindowFlags flags)
    : open_(ImGui::BeginPopup(name, flags | ImGuiWindowFlags_NoMove)) {
    if (open_) {
        if (ImGui::IsWindowAppearing()) {
            busy_for(0); // ImGui spends a window's first frame measuring it.
        }
        ui().focus.set_in_menu(true);
        outer_margin_ = std::exchange(ui().right_margin, 0.0F);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    }
}

Menu::~Menu() {
    if (open_) {
        ImGui::PopStyleVar();
        ui().right_margin = outer_margin_;
        ui().focus.set_in_menu(false);
        if (ui().input.key == Key::escape) {
            ImGui::CloseCurrentPopup();
        }
        if (ui().input.key != Key::q) { // Ctrl+Q quits from anywhere.
            ui().input.key.reset();
        }
        ui().input.text.clear();
        ImGui::EndPopup();
    }
}

Card::Card(ImU32 fill, float padding_units)
    : fill_(fill), padding_(px(padding_units)), outer_margin_(ui().right_margin) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    top_edge_ = {at, at + ImVec2(room(), 0)};
    layers_.Split(ImGui::GetWindowDrawList(), 2);
    layers_.SetCurrentChannel(ImGui::GetWindowDrawList(), 1);
    ui().right_margin += padding_;
    ImGui::SetCursorScreenPos(at + ImVec2(padding_, padding_));
    ImGui::BeginGroup();
}

Card::~Card() {
    ImGui::EndGroup();
    ui().right_margin = outer_margin_;
    const Rect box{top_edge_.min, {top_edge_.max.x, ImGui::GetItemRectMax().y + padding_}};
    ImDrawList* list = ImGui::GetWindowDrawList();
    layers_.SetCurrentChannel(list, 0);
    list->AddRectFilled(box.min, box.max, fill_, px(8));
    layers_.Merge(list);
    ImGui::SetCursorScreenPos(box.min);
    ImGui::Dummy(box.size());
}

} // namespace weightroom
