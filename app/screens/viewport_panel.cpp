#include "app/screens/viewport_panel.h"

#include "app/screens/viewport_notes.h"
#include "app/screens/wipe.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float tab_bar_units = 42;
/// The fine picture is drawn once nothing has moved for this long.
constexpr double still_seconds = 0.2;

std::string_view meaning_of(View view) {
    constexpr std::array<std::string_view, all_views.size()> meanings{
        "Bare clay, which shows the shape best (1)", "How strongly one joint pulls each vertex (2)",
        "How many joints pull each vertex (3)", "How hard this pose shears the skin (4)"};
    return meanings[static_cast<std::size_t>(view)];
}

std::string_view why_not_view(const Attempt& attempt, View view) {
    if (view != View::shaded && !attempt.record().bound) {
        return "There are no weights to show until the skin is bound.";
    }
    return attempt.locked(view) ? "This view would give the fault away. It opens once you have spotted one."
                                : "";
}

void view_tabs(Desk& desk, bool roomy) {
    ScreenState& state = desk.state;
    for (const View view : all_views) {
        const std::string_view why_not = why_not_view(desk.attempt(), view);
        const std::string name = "view." + std::string(name_of(view));
        Button tab{.name = name,
                   .label = title_of(view),
                   .icon = why_not.empty() || !roomy ? "" : icon::lock,
                   .look = Look::quiet,
                   .on = state.view == view && !state.comparing,
                   .tip = meaning_of(view),
                   .why_not = why_not};
        tab.width = width_of(tab) - px(roomy ? 4 : 14);
        if (button(tab) || (why_not.empty() && typed(static_cast<char>('1' + static_cast<int>(view))))) {
            state.view = view;
            state.comparing = false;
        }
        ImGui::SameLine(0, px(2));
    }
    const bool both = desk.attempt().record().before && desk.attempt().bench().edits_done() > 0;
    if (button({.name = "view.compare",
                .label = roomy ? "Compare" : "",
                .icon = icon::compare,
                .look = Look::quiet,
                .on = state.comparing,
                .tip = "Before and after, with a wipe between them",
                .why_not =
                    both ? "" : "There is something to compare once you have a screenshot and an edit."})) {
        desk.compare();
    }
}

/// The viewport's own item, which takes every button.
void claim_picture(Rect picture) {
    ImGui::SetCursorScreenPos(picture.min);
    ImGui::InvisibleButton("picture", picture.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    note_control("viewport", picture);
}

std::string_view pointer_advice(const Desk& desk) {
    if (painting(desk)) {
        return "Drag to paint · Ctrl subtracts · Right-drag orbits";
    }
    if (!why_not_pose(desk.attempt()).empty()) {
        return "Drag to orbit · Scroll to zoom";
    }
    return desk.attempt().step() == Step::spot ? "Click where the skin looks wrong · Right-drag orbits"
                                               : "Drag a limb to pose · Right-drag orbits · Scroll zooms";
}

void draw_marks_note(Desk& desk, Rect picture) {
    const std::string label = vertices_counted(desk.marked().size()) + " marked";
    const Button spec{.name = "marks.clear",
                      .label = label,
                      .icon = icon::close,
                      .look = Look::link,
                      .height_units = 24,
                      .tip = "Clear the marks (Esc)"};
    const Rect box = picture.inset(px(10), px(10)).cut_top(px(24)).cut_right(width_of(spec));
    const Panel panel("marks", box, {0, 0}, false);
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill, px(metric::rounding));
    if (button(spec)) {
        desk.clear_marks();
    }
}

} // namespace

void ViewportPanel::draw(Desk& desk, Rect rect, WeightRamp ramp) {
    ScreenState& state = desk.state;
    state.comparing = state.comparing && desk.attempt().record().before;
    const Panel panel("viewport", rect, {0, 0}, false);
    const Rect bar = rect.cut_top(px(tab_bar_units));
    if (live_.figure().positions.empty()) {
        live_.set(desk.body(), desk.weights(), desk.pose());
    }
    draw_tab_bar(desk, bar, pixels_of(rect).aspect());
    claim_picture(rect);
    gestures_.update(desk, live_.figure(), rect);
    live_.set(desk.body(), desk.weights(), desk.pose(),
              {state.view, state.painted_joint, ramp, desk.attempt().record().limit});
    ImGui::PushClipRect(rect.min, rect.max, true);
    if (state.comparing) {
        draw_comparison(desk, rect);
    } else {
        draw_live(desk, rect);
        draw_notes(desk, rect);
    }
    draw_progress(desk, rect);
    ImGui::PopClipRect();
}

void ViewportPanel::draw_tab_bar(Desk& desk, Rect bar, float aspect) {
    ScreenState& state = desk.state;
    const bool roomy = bar.width() >= px(620);
    bar = bar.inset(px(8), (bar.height() - px(metric::control)) / 2);
    ImGui::SetCursorScreenPos(bar.min);
    view_tabs(desk, roomy);

    const float side = px(roomy ? metric::control : 26);
    const auto tool = [&](const char* name, const char* symbol, bool on, const char* tip) {
        ImGui::SetCursorScreenPos(bar.cut_right(side + px(2)).min);
        return button(
            {.name = name, .icon = symbol, .look = Look::quiet, .width = side, .on = on, .tip = tip});
    };
    if (tool("frame", icon::frame, false, "Frame the joint at hand (F). A frames everything.") ||
        typed('f') || typed('F')) {
        desk.fly_to(framing_joint(state.camera, live_.figure(), state.joint));
    }
    if (typed('a') || typed('A')) {
        desk.fly_to(framing_figure(state.camera, live_.figure(), aspect));
    }
    if (tool("wireframe", icon::wireframe, state.wireframe, "Wireframe (W)") || typed('w') || typed('W')) {
        state.wireframe = !state.wireframe;
    }
    if (tool("bones", icon::bones, state.bones, "Bones and joint handles (X)") || typed('x') || typed('X')) {
        state.bones = !state.bones;
    }
}

bool ViewportPanel::moving(const Desk& desk) {
    const FrameInput& input = ui().input;
    const bool dragging = ImGui::IsAnyMouseDown() && !input.path.empty();
    if (dragging || desk.flying() || input.wheel.x != 0 || input.wheel.y != 0) {
        last_moved_ = ImGui::GetTime();
    }
    const double wait = last_moved_ + still_seconds - ImGui::GetTime();
    if (wait > 0) {
        busy_for(wait);
    }
    return wait > 0;
}

void ViewportPanel::draw_live(Desk& desk, Rect picture) {
    const ScreenState& state = desk.state;
    const JointId chosen = state.view == View::weights || painting(desk) ? state.painted_joint : state.joint;
    live_.draw(
        {state.camera, pixels_of(picture), {state.wireframe, state.bones, chosen, ui().scale}, desk.marked()},
        moving(desk));
    draw_canvas(live_.texture(), picture);
}

void ViewportPanel::draw_notes(Desk& desk, Rect picture) {
    const Figure& figure = live_.figure();
    const PictureFrame frame{picture, desk.state.camera};
    if (const auto& place = gestures_.brush_place()) {
        draw_brush_ring(desk, figure, frame, *place);
    }
    if (const auto at = desk.marker ? frame.pixel_of(desk.marker->on(figure.positions)) : std::nullopt) {
        draw_marker(*at);
    }
    if (const auto joint = gestures_.hovered_handle()) {
        const ImVec2 at = frame.pixel_of(figure.skeleton[*joint].head).value_or(ImGui::GetMousePos());
        ImGui::GetWindowDrawList()->AddCircle(at, px(9), colour::text, 0, px(2));
        draw_tag(at - ImVec2(0, px(14)), {0.5F, 1}, figure.skeleton[*joint].name, {Font::small});
    }
    const bool legend = !live_.colouring().bare();
    if (legend) {
        draw_legend(picture, live_.colouring().legend);
    }
    const std::string_view advice = pointer_advice(desk);
    if (text_width(advice, Font::small) + px(legend ? 250 : 40) < picture.width()) {
        draw_tag(picture.inset(px(10), px(10)).max, {1, 1}, advice, {Font::small, colour::muted});
    }
    if (!desk.marked().empty()) {
        draw_marks_note(desk, picture);
    }
}

void ViewportPanel::draw_comparison(Desk& desk, Rect picture) {
    const Record& record = desk.attempt().record();
    const Framing framing{
        desk.state.camera, pixels_of(picture), {.wireframe = desk.state.wireframe, .scale = ui().scale}};
    const bool in_motion = moving(desk);
    before_.set(desk.body(), desk.weights_in(ShotRole::before), desk.pose());
    after_.set(desk.body(), desk.weights_in(ShotRole::after), desk.pose());
    before_.draw(framing, in_motion);
    after_.draw(framing, in_motion);

    Rect right = picture;
    const Rect left = right.cut_left(wipe_x(picture, desk.wipe) - picture.min.x);
    // The measures were taken in the pictures' pose, and say nothing of any other.
    const auto measure = [&](const std::optional<Shot>& shot) {
        return shot && shot->pose == desk.pose() ? std::optional(shot->measure) : std::nullopt;
    };
    ImGui::PushClipRect(left.min, left.max, true);
    draw_canvas(before_.texture(), picture);
    ImGui::PopClipRect();
    ImGui::PushClipRect(right.min, right.max, true);
    draw_canvas(after_.texture(), picture);
    ImGui::PopClipRect();
    draw_measure(picture, Align::left, "Before", measure(record.before));
    draw_measure(picture, Align::right, record.after ? "After" : "Now", measure(record.after));
    draw_wipe(picture, desk.wipe);
}

} // namespace weightroom
