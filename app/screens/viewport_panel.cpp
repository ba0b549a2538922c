#include "app/screens/viewport_panel.h"

#include "app/screens/picture_mode.h"
#include "app/screens/tools/in_hand.h"
#include "app/screens/viewport_notes.h"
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

void view_tabs(Desk& desk, CompareView& comparison, bool roomy) {
    ScreenState& state = desk.state;
    for (const View view : all_views) {
        const std::string_view why_not = desk.why_not_view(view);
        const std::string name = "view." + std::string(name_of(view));
        Button tab{.name = name,
                   .label = title_of(view),
                   .icon = why_not.empty() || !roomy || desk.outfit() ? "" : icon::lock,
                   .look = Look::quiet,
                   .on = state.view == view && (!state.comparing || comparison.takes_views()),
                   .tip = meaning_of(view),
                   .why_not = why_not};
        tab.width = width_of(tab) - px(roomy ? 4 : 14);
        if (button(tab) || (why_not.empty() && typed(static_cast<char>('1' + static_cast<int>(view))))) {
            state.view = view;
            state.comparing = state.comparing && comparison.takes_views();
        }
        ImGui::SameLine(0, px(2));
    }
    if (button({.name = "view.compare",
                .label = roomy ? "Compare" : "",
                .icon = icon::compare,
                .look = Look::quiet,
                .on = state.comparing,
                .tip = comparison.tip(),
                .why_not = comparison.why_not()})) {
        if (state.comparing && comparison.takes_views()) {
            state.comparing = false;
        } else {
            comparison.start();
        }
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
    if (const std::string_view advice = implement_advice(desk); !advice.empty()) {
        return advice;
    }
    if (!desk.why_not_pose().empty()) {
        return "Drag to orbit · Scroll to zoom";
    }
    return desk.pointer_advice().empty() ? "Drag a limb to pose · Right-drag orbits · Scroll zooms"
                                         : desk.pointer_advice();
}

Framing framing_of(Desk& desk, Rect picture) {
    const ScreenState& state = desk.state;
    Framing framing{state.camera,
                    pixels_of(picture),
                    {.wireframe = state.wireframe,
                     .bones = state.bones && desk.picture_mode() == nullptr,
                     .scale = ui().scale}};
    if (!desk.body().skeleton.joints.empty()) {
        framing.overlays.chosen =
            state.view == View::weights || painting(desk) ? state.painted_joint : state.joint;
    }
    const std::span<const VertexId> dotted = desk.marks().empty() ? desk.bench().selected() : desk.marks();
    framing.overlays.marks_select = desk.marks().empty();
    framing.marked.assign(dotted.begin(), dotted.end());
    return framing;
}

void draw_marks_note(Desk& desk, Rect picture) {
    const std::string label = vertices_counted(desk.marks().size()) + " marked";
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
        desk.put_marks_away();
    }
}

} // namespace

void ViewportPanel::draw(Desk& desk, CompareView& comparison, Rect rect, WeightRamp ramp) {
    const ScreenState& state = desk.state;
    const auto shading = [&] {
        return Shading{state.view, state.painted_joint, ramp, desk.influence_limit(), state.own_colours};
    };
    const Panel panel("viewport", rect, {0, 0}, false);
    const Rect bar = rect.cut_top(px(tab_bar_units));
    if (live_.figure().positions.empty()) {
        desk.show(live_, desk.weights(), shading());
    }
    keep_whole_figure_in(desk, state.comparing ? comparison.aspect_in(rect) : rect.width() / rect.height());
    if (std::exchange(desk.unframed, false)) {
        desk.state.camera = framing_figure(state.camera, live_.figure(), aspect_);
    }
    draw_tab_bar(desk, comparison, bar);
    claim_picture(rect);
    follow_pointer(desk, comparison, rect);
    desk.show(live_, desk.weights(), shading());
    ImGui::PushClipRect(rect.min, rect.max, true);
    if (state.comparing) {
        comparison.draw(rect, shading(), framing_of(desk, rect), moving(desk));
    } else {
        live_.draw(framing_of(desk, rect), moving(desk));
        draw_canvas(live_.texture(), rect);
        draw_notes(desk, rect);
    }
    draw_progress(desk, rect);
    ImGui::PopClipRect();
}

void ViewportPanel::keep_whole_figure_in(Desk& desk, float aspect) {
    constexpr float nearly = 0.85F; // A camera nearer than this share of the whole view is looking at a part.
    const float was = std::exchange(aspect_, aspect);
    if (std::exchange(was_comparing_, desk.state.comparing) == desk.state.comparing || was == 0 ||
        was == aspect) {
        return;
    }
    const Camera& camera = desk.state.camera;
    if (camera.distance >= nearly * framing_figure(camera, live_.figure(), was).distance) {
        desk.fly_to(framing_figure(camera, live_.figure(), aspect));
    }
}

void ViewportPanel::follow_pointer(Desk& desk, const CompareView& comparison, Rect picture) {
    if (!gestures_.under_way()) {
        gesture_start_ = ImGui::GetMousePos();
    }
    if (PictureMode* mode = desk.picture_mode()) {
        if (!mode->take_pointer({picture, desk.state.camera}, gestures_.under_way())) {
            gestures_.update(desk, live_.figure(), picture, Reach::camera);
        }
    } else if (!desk.state.comparing) {
        gestures_.update(desk, live_.figure(), picture, Reach::character);
    } else if (const auto pane = comparison.pane_at(picture, gesture_start_)) {
        gestures_.update(desk, *pane->figure, pane->rect, Reach::character);
    } else {
        gestures_.update(desk, live_.figure(), picture, Reach::camera);
    }
}

void ViewportPanel::draw_tab_bar(Desk& desk, CompareView& comparison, Rect bar) {
    ScreenState& state = desk.state;
    const bool roomy = bar.width() >= px(620);
    bar = bar.inset(px(8), (bar.height() - px(metric::control)) / 2);
    ImGui::SetCursorScreenPos(bar.min);
    view_tabs(desk, comparison, roomy);

    const float side = px(roomy ? metric::control : 26);
    const auto tool = [&](const char* name, const char* symbol, bool on, const char* tip) {
        ImGui::SetCursorScreenPos(bar.cut_right(side + px(2)).min);
        return button(
            {.name = name, .icon = symbol, .look = Look::quiet, .width = side, .on = on, .tip = tip});
    };
    const bool crowded = !roomy && desk.outfit(); // The button for colours takes this one's place.
    if ((!crowded &&
         tool("frame", icon::frame, false, "Frame the joint at hand (F). A frames everything.")) ||
        typed('f') || typed('F')) {
        desk.fly_to(desk.body().skeleton.joints.empty()
                        ? framing_figure(state.camera, live_.figure(), aspect_)
                        : framing_joint(state.camera, live_.figure(), state.joint));
    }
    if (typed('a') || typed('A')) {
        desk.fly_to(framing_figure(state.camera, live_.figure(), aspect_));
    }
    if (tool("wireframe", icon::wireframe, state.wireframe, "Wireframe (W)") || typed('w') || typed('W')) {
        state.wireframe = !state.wireframe;
    }
    if (tool("bones", icon::bones, state.bones, "Bones and joint handles (X)") || typed('x') || typed('X')) {
        state.bones = !state.bones;
    }
    if (desk.outfit() &&
        (tool("colours", icon::colours, state.own_colours, "The model's own colours, or plain clay (C)") ||
         typed('c') || typed('C'))) {
        state.own_colours = !state.own_colours;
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
    return wait > 0 || desk.state.playback.playing;
}

void ViewportPanel::draw_notes(Desk& desk, Rect picture) {
    const Figure& figure = live_.figure();
    const PictureFrame frame{picture, desk.state.camera};
    gestures_.draw_tool(desk, figure, frame);
    if (const PictureMode* mode = desk.picture_mode()) {
        mode->draw_over(frame);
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
    if (!desk.marks().empty()) {
        draw_marks_note(desk, picture);
    }
}

} // namespace weightroom
