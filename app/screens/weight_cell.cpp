#include "app/screens/weight_cell.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/edit_preview.h"
#include "app/screens/typed_weight.h"

namespace weightroom {
namespace {

constexpr float number_units = 54;
/// A press that wanders less than this is still a click.
constexpr float cell_slack_units = 3;
constexpr float drag_step = 0.01F;
constexpr std::size_t most_characters = 7;

action::SetWeight setting(const Desk& desk, JointId joint, float weight) {
    return {{*desk.inspection.vertex}, joint, weight};
}

/// A drag of `width` is a change of 1, and the skin follows meanwhile. Returns whether the press was a click.
bool follow_drag(Desk& desk, const Touch& touch, const WeightCell& spec, float weight, float width) {
    auto& drag = desk.inspection.drag;
    const float x = ImGui::GetMousePos().x;
    if (touch.keyed) {
        return true;
    }
    if (touch.held && !drag) {
        drag = {spec.joint, x, weight};
    }
    if (touch.held && spec.why_not.empty() && ImGui::IsMousePosValid() &&
        (drag->weight || std::abs(x - drag->from_x) > px(cell_slack_units))) {
        const float wanted = std::clamp(
            std::round((drag->from_weight + (x - drag->from_x) / width) / drag_step) * drag_step, 0.0F, 1.0F);
        if (std::exchange(drag->weight, wanted) != wanted) {
            hold_edit(desk, setting(desk, spec.joint, wanted));
        }
    }
    if (!touch.released || !drag) {
        return false;
    }
    const std::optional<float> reached = std::exchange(drag, std::nullopt)->weight;
    if (reached) {
        desk.release_weights(setting(desk, spec.joint, *reached));
    }
    return touch.clicked && !reached;
}

void end_typing(Desk& desk) {
    const Inspection::Typing typed = *std::exchange(desk.inspection.typing, std::nullopt);
    if (const auto weight = parse_weight(typed.text)) {
        desk.send(setting(desk, typed.joint, *weight));
    } else if (!typed.text.empty()) {
        desk.say(fmt::format("“{}” is no weight. Type a number from 0 to 1.", typed.text), Tone::refused);
    }
}

/// Enter or a click anywhere sets the weight, and Esc leaves it as it was.
void follow_keys(Desk& desk) {
    if (ui().typing || take_key(Key::escape)) { // Or a text box has the keyboard.
        desk.inspection.typing.reset();
        return;
    }
    ui().typing = true;
    std::string& text = desk.inspection.typing->text;
    for (const char character : has_keyboard() ? ui().input.text : "") {
        if (character > ' ' && character <= '~' && text.size() < most_characters) {
            text += character;
        }
    }
    if (take_key(Key::backspace) && !text.empty()) {
        text.pop_back();
    }
    if (take_key(Key::enter) || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        end_typing(desk);
    }
}

/// `typed` is null unless it is being typed.
void draw_number(const Touch& touch, float weight, const std::string* typed, bool enabled) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect box = touch.rect.inset(0, px(1));
    const Rect inside = box.inset(px(7), 0);
    // The smallest influence still counts toward the limit, so it must not read as none.
    const std::string value = weight > 0 && weight < 0.0005F ? "<.001" : fmt::format("{:.3f}", weight);
    list.AddRectFilled(box.min, box.max, touch.hovered ? colour::control : colour::bar, px(3));
    if (typed == nullptr) {
        draw_text(inside, value, {Font::small, enabled ? colour::text : colour::muted}, Align::right);
        return;
    }
    list.AddRect(box.min, box.max, colour::accent, px(3));
    draw_text(inside, typed->empty() ? value : *typed,
              {Font::small, typed->empty() ? colour::disabled : colour::text}, Align::right);
    list.AddRectFilled({inside.max.x + px(1), box.min.y + px(4)}, {inside.max.x + px(2), box.max.y - px(4)},
                       colour::accent);
}

void draw_bar(const Touch& touch, std::string_view label, float weight, bool shown) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect box = touch.rect.inset(0, px(1));
    const Rect bar = Rect(box).cut_left(box.width() * std::min(weight, 1.0F));
    list.AddRectFilled(box.min, box.max, touch.hovered ? colour::control : colour::card, px(3));
    list.AddRectFilled(bar.min, bar.max, faded(colour::accent, weight > 0 ? 0.24F : 0), px(3));
    draw_text(box.inset(px(6), 0), label,
              {shown ? Font::label : Font::small, shown ? colour::accent_hovered : colour::prose});
}

} // namespace

void weight_cell(Desk& desk, const WeightCell& spec) {
    Inspection& table = desk.inspection;
    const auto weight = [&] { return weight_of((*desk.weights())[*table.vertex], spec.joint); };
    const auto typing = [&] { return table.typing && table.typing->joint == spec.joint; };
    const bool enabled = spec.why_not.empty();
    const float width = spec.size.x - px(number_units) - px(3);
    if (typing()) {
        if (!ImGui::IsRectVisible(spec.size)) {
            ImGui::SetScrollHereY(1);
        }
        follow_keys(desk);
    }
    const Touch bar = touch_area(spec.name, {width, spec.size.y},
                                 fmt::format("Click to show the weights of {}.{}", spec.label,
                                             enabled ? " Drag to change this one." : ""));
    if (follow_drag(desk, bar, spec, weight(), width)) {
        desk.state.painted_joint = spec.joint;
        desk.state.view = View::weights;
    }
    ImGui::SameLine(0, px(3));
    const Touch number = touch_area(
        std::string(spec.name) + ".weight", {px(number_units), spec.size.y},
        typing() ? "Type a weight from 0 to 1, then press Enter" : "Click to type a weight, or drag",
        spec.why_not);
    if (follow_drag(desk, number, spec, weight(), width)) {
        table.typing = {.joint = spec.joint};
        ui().typing = true;
    }
    if (enabled && (bar.hovered || bar.held || number.hovered || number.held)) {
        ui().cursor = Cursor::sideways;
    }
    draw_bar(bar, spec.label, weight(), spec.joint == desk.state.painted_joint);
    draw_number(number, weight(), typing() ? &table.typing->text : nullptr, enabled);
}

} // namespace weightroom
