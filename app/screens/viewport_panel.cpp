#include "app/screens/viewport_panel.h"

#include "app/screens/bone_picking.h"
#include "app/screens/looking.h"
#include "app/screens/picture_mode.h"
#include "app/screens/pull_arrows.h"
#include "app/screens/rigging/motion_notes.h"
#include "app/screens/tools/in_hand.h"
#include "app/screens/view_tabs.h"
#include "app/screens/viewport_notes.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float tab_bar_units = 42;
/// The fine picture is drawn once nothing has moved for this long.
constexpr double still_seconds = 0.2;

std::string_view pointer_advice(Desk& desk) {
    if (const PictureMode* mode = desk.picture_mode(); mode != nullptr && !mode->advice().empty()) {
        return mode->advice();
    }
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
                     .scale = ui().scale,
                     .ghost = state.ghost,
                     .hidden = desk.hidden_joints()}};
    if (!desk.body().skeleton.joints.empty()) {
        framing.overlays.chosen =
            state.view == View::weights || state.view == View::dominant || painting(desk)
                ? state.painted_joint
                : state.joint;
    }
    const std::span<const VertexId> dotted = desk.marks().empty() ? desk.bench().selected() : desk.marks();
    framing.overlays.marks_select = desk.marks().empty();
    framing.marked.assign(dotted.begin(), dotted.end());
    return framing;
}

/// With a table open, the marker sits on the vertex that the table is about.
Vec3 marker_place(const Desk& desk, const Figure& figure) {
    return desk.inspection.vertex ? figure.positions[desk.marker->nearest_vertex()]
                                  : desk.marker->on(figure.positions);
}

void draw_ghost_note(const Desk& desk, Rect picture) {
    const bool posed = !desk.pose().at_rest() || desk.state.playback.playhead;
    draw_tag(picture.inset(px(10), px(38)).max, {1, 1},
             posed ? "The glass is the rest pose" : "Pose a joint to see the ghost",
             {Font::small, colour::muted});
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
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill(), px(metric::rounding));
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
        desk.show(live_, desk.weights(), shading());
        desk.state.camera = framing_figure(state.camera, live_.figure(), aspect_);
    }
    if (live_.figure().skeleton.size() != desk.body().skeleton.size()) {
        gestures_ = {};
        desk.show(live_, desk.weights(), shading());
    }
    draw_tab_bar(desk, comparison, bar);
    claim_picture("viewport", rect);
    follow_pointer(desk, comparison, rect);
    desk.show(live_, desk.weights(), shading());
    ImGui::PushClipRect(rect.min, rect.max, true);
    if (state.comparing) {
        comparison.draw(rect, shading(), framing_of(desk, rect), moving(desk));
    } else {
        const OnPicture dark;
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
        if (!desk.state.comparing && desk.picture_mode() == nullptr &&
            pick_bone_by_chord(desk, live_.figure(), {picture, desk.state.camera})) {
            return;
        }
    }
    if (PictureMode* mode = desk.picture_mode()) {
        if (!mode->take_pointer({picture, desk.state.camera}, live_.figure(), gestures_.under_way())) {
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
    bar = bar.inset(px(8), (bar.height() - px(metric::control)) / 2);
    const float side = px(bar.width() >= px(760) ? metric::control : 24);
    const auto tool = [&](const char* name, const char* symbol, bool on, const char* tip) {
        ImGui::SetCursorScreenPos(bar.cut_right(side + px(2)).min);
        return button(
            {.name = name, .icon = symbol, .look = Look::quiet, .width = side, .on = on, .tip = tip});
    };
    if (tool("frame", icon::frame, false, "Frame the joint at hand (F). A frames everything.") ||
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
    if (tool("ghost", icon::ghost, state.ghost, "A ghost of the rest pose (G)") || typed('g') || typed('G')) {
        state.ghost = !state.ghost;
    }
    if (desk.outfit() &&
        (tool("colours", icon::colours, state.own_colours, "The model's own colours, or plain clay (C)") ||
         typed('c') || typed('C'))) {
        state.own_colours = !state.own_colours;
    }
    bar.cut_right(px(4));
    draw_view_tabs(desk, comparison, bar);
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
    if (const auto take = desk.clips().take_at(desk.state.playback.playhead)) {
        draw_footfalls(frame, figure, desk.body().skeleton, *take, desk.state.playback.playhead->seconds);
    }
    if (desk.state.bones && desk.picture_mode() == nullptr) {
        draw_controls({frame, figure, desk.body().skeleton, *desk.rigging(), desk.hidden_joints()},
                      desk.state.joint);
    }
    gestures_.draw_tool(desk, figure, frame);
    if (const PictureMode* mode = desk.picture_mode()) {
        mode->draw_over(frame);
    }
    if (const auto at = desk.marker ? frame.pixel_of(marker_place(desk, figure)) : std::nullopt) {
        draw_marker(*at);
    }
    draw_pulls(desk, figure, frame);
    if (annotate) {
        annotate(frame, figure);
    }
    if (const auto joint = gestures_.hovered_handle()) {
        const ImVec2 at = frame.pixel_of(figure.skeleton[*joint].head).value_or(ImGui::GetMousePos());
        ImGui::GetWindowDrawList()->AddCircle(at, px(9), colour::text, 0, px(2));
        draw_tag(at - ImVec2(0, px(14)), {0.5F, 1}, figure.skeleton[*joint].name, {Font::small});
    } else if (!gestures_.under_way()) {
        draw_bone_name(desk, figure, frame);
    }
    const bool legend = !live_.colouring().bare();
    if (legend) {
        draw_legend(picture, live_.colouring().legend);
    }
    const std::string_view advice = pointer_advice(desk);
    if (text_width(advice, Font::small) + px(legend ? 250 : 40) < picture.width()) {
        draw_tag(picture.inset(px(10), px(10)).max, {1, 1}, advice, {Font::small, colour::muted});
    }
    if (desk.state.ghost) {
        draw_ghost_note(desk, picture);
    }
    if (!desk.marks().empty()) {
        draw_marks_note(desk, picture);
    }
}

} // namespace weightroom
