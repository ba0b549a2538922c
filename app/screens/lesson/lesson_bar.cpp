#include "app/screens/lesson/lesson_bar.h"

#include <fmt/core.h>

#include "app/screens/lesson/movement_list.h"
#include "app/screens/picture_frame.h"
#include "app/screens/pose_bar.h"

namespace weightroom {
namespace {

void movement_row(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    const auto movement = desk.movement();
    const std::string_view why_not = !desk.why_not_pose().empty() || movement
                                         ? desk.why_not_pose()
                                         : "No fault is known, so there is no one movement to test.";
    const Button sweep{.name = "sweep",
                       .label = "Sweep",
                       .icon = icon::play,
                       .width = px(88),
                       .tip = "Take the lesson's joint through its whole range",
                       .why_not = why_not};
    const bool several = attempt.movements().size() > 1;
    if (several) {
        draw_movement_menu(desk, std::floor(room() * 0.44F));
        ImGui::SameLine(0, px(12));
    }
    const float width = room() - width_of(sweep) - px(12);
    if (movement) {
        const Joint& joint = desk.body().skeleton[movement->joint];
        const std::string label =
            several ? joint.name : fmt::format("{} · {}", joint.motion(movement->axis).label, joint.name);
        angle_slider(desk, movement->joint, movement->axis,
                     {.name = "movement",
                      .label = label,
                      .least = std::min(0.0F, movement->degrees),
                      .most = std::max(0.0F, movement->degrees),
                      .width = width,
                      .tip = "Drag to move the limb, and watch the skin",
                      .why_not = why_not});
    } else {
        draw_text(claim(width, px(metric::control)),
                  attempt.record().bound ? "Pick any joint below, or drag a limb." : "Bind first, then pose.",
                  {Font::small, colour::muted});
    }
    ImGui::SameLine(0, px(12));
    if (button(sweep)) {
        desk.sweep();
    }
}

} // namespace

void LessonBar::draw(LessonDesk& desk, Rect rect) {
    rule_above(rect);
    const Rect pictures = rect.cut_right(px(rect.width() >= px(560) ? 206 : 140));
    rule_left_of(pictures);
    {
        const Panel panel("pose", rect, pose_bar_padding(), false);
        movement_row(desk);
        pose_rows(desk);
    }
    const Panel panel("pictures", pictures, {px(12), px(12)}, false);
    const ImVec2 size{share_of_line(2), 2 * px(metric::control) + px(metric::gap)};
    draw_thumbnail(desk, ShotRole::before, size);
    ImGui::SameLine();
    draw_thumbnail(desk, ShotRole::after, size);
    if (button({.name = "screenshot",
                .label = "Screenshot",
                .icon = icon::camera,
                .width = room(),
                .tip = "Save a picture of this pose: the before, or the after once you have made an edit",
                .why_not = desk.state.playback.playhead
                               ? "A picture is of a pose that you make, and not of a clip."
                               : desk.why_not_pose()})) {
        desk.land();
        desk.send(action::Screenshot{.camera = desk.state.camera, .view = desk.state.view});
    }
}

void LessonBar::draw_thumbnail(LessonDesk& desk, ShotRole role, ImVec2 size) {
    const Record& record = desk.attempt().record();
    const std::optional<Shot>& shot = role == ShotRole::before ? record.before : record.after;
    const Touch touch = touch_area("shot." + std::string(name_of(role)), size, "Go to this picture",
                                   shot ? "" : "This picture has not been taken yet.");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = px(metric::rounding);
    const std::string_view title = role == ShotRole::before ? "Before" : "After";
    if (shot) {
        Stage& stage = thumbnails_[static_cast<std::size_t>(role)];
        desk.show_as_in(stage, role, shot->pose,
                        {.view = shot->view, .limit = record.limit, .skinning = shot->skinning});
        stage.draw({shot->camera, pixels_of(touch.rect)});
        const OnPicture dark;
        draw_canvas(stage.texture(), touch.rect, rounding);
        const Rect caption = Rect(touch.rect).cut_bottom(px(17));
        list.AddRectFilled(caption.min, caption.max, faded(colour::bar, 0.7F), rounding,
                           ImDrawFlags_RoundCornersBottom);
        draw_text(caption, title, {Font::small}, Align::centre);
    } else {
        draw_text(touch.rect, title, {Font::small, colour::disabled}, Align::centre);
    }
    list.AddRect(touch.rect.min, touch.rect.max, touch.hovered ? colour::accent : colour::control, rounding);
    if (touch.clicked && desk.bench().edits_done() > 0) {
        desk.compare(role == ShotRole::before ? 1 : 0);
    } else if (touch.clicked) {
        desk.fly_to(shot->pose, shot->camera);
    }
}

} // namespace weightroom
