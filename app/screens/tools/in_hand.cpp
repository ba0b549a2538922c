#include "app/screens/tools/in_hand.h"

#include <algorithm>

namespace weightroom {

bool in_use(const Desk& desk, Implement implement) {
    return desk.state.in_hand == implement && !desk.state.comparing && desk.why_not_edit().empty() &&
           (implement != Implement::gradient || !desk.bench().selected().empty());
}

void pick_up(Desk& desk, Implement implement) {
    ScreenState& state = desk.state;
    if (implement != Implement::select && state.in_hand != implement) {
        state.view = View::weights;
    }
    const bool brush = implement == Implement::paint || implement == Implement::sample;
    state.tools.page = brush ? ToolPage::paint : ToolPage::select;
    state.comparing = false;
    state.in_hand = implement;
}

void toggle(Desk& desk, Implement implement) {
    if (in_use(desk, implement)) {
        desk.state.in_hand.reset();
    } else {
        pick_up(desk, implement);
    }
}

bool offers(const Desk& desk, Tool tool) {
    return std::ranges::count(desk.tools(), tool) > 0;
}

PaintMode mode_in_effect(const Brush& brush) {
    const Modifiers held = ui().input.held;
    return held.shift ? PaintMode::smooth : held.ctrl ? PaintMode::subtract : brush.mode;
}

float brush_radius(const Desk& desk) {
    return desk.usual_brush_radius() * desk.state.brush.size;
}

Paint paint_of(const ScreenState& state, PaintMode mode) {
    const Brush& brush = state.brush;
    return {state.painted_joint, mode, mode == PaintMode::scale ? brush.factor : brush.weight,
            brush.extras.strength};
}

bool mirrors(const Desk& desk, PaintMode mode) {
    const Symmetry& symmetry = desk.body().symmetry;
    return desk.state.brush.extras.mirror && symmetry.found &&
           (!paints_one_joint(mode) || symmetry.joint_twin[desk.state.painted_joint]);
}

std::string title_of(PaintMode mode) {
    std::string title(name_of(mode));
    title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
    return title;
}

std::string_view implement_advice(const Desk& desk) {
    if (in_use(desk, Implement::paint)) {
        return "Drag to paint · Shift smooths · Ctrl subtracts";
    }
    if (in_use(desk, Implement::gradient)) {
        return "Drag from one place on the skin to another";
    }
    if (in_use(desk, Implement::sample)) {
        return "Click the skin to take its weight";
    }
    if (!in_use(desk, Implement::select)) {
        return {};
    }
    /// By Pick.
    constexpr std::array<std::string_view, 4> picks{"Click or drag a box · Shift adds · Ctrl takes away",
                                                    "Click a part · Shift adds · Ctrl takes away",
                                                    "Click a bone's skin · Shift adds · Ctrl takes away",
                                                    "Draw round the skin · Shift adds · Ctrl takes away"};
    return picks[static_cast<std::size_t>(desk.state.pick)];
}

} // namespace weightroom
