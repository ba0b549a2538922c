// The middle of the pages that work on the character: its picture and pose rows, or why there are none.

#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/pose_bar.h"
#include "app/screens/viewport_notes.h"

namespace weightroom {
namespace {

template <typename Value>
void draw_wait(Derived<Value>& derived, Rect picture, std::string_view doing) {
    if (Job<Value>* job = derived.job(); job != nullptr && job->seconds() >= unnoticed_wait) {
        const OnPicture dark;
        const Rect box = picture.inset(picture.width() / 2 - px(170), px(52)).cut_top(px(progress_box_units));
        if (progress_box("author.stop", box, doing, job->share())) {
            derived.stop();
        }
    }
}

void draw_character_trouble(Authoring& authoring, std::string_view trouble, bool has_skeleton) {
    Studio& studio = authoring.studio;
    form_warning(trouble);
    if (button({.name = "author.retry",
                .label = "Try again",
                .icon = icon::again,
                .tip = "Read and bind the character again"})) {
        studio.character.retry();
        studio.weights.retry();
        busy_for(0);
    }
    ImGui::SameLine();
    if (button({.name = "author.restart",
                .label = "Start the poses and faults afresh…",
                .tip = "For a character with other joints than the last",
                .why_not = has_skeleton ? "" : "The character has not been read."})) {
        authoring.errands.confirm("Start the poses and faults afresh?",
                                  "Every variant of this lesson is removed. Its text and rules stay.",
                                  "Start afresh", [&studio, body = studio.character.value()->body] {
                                      if (studio.draft) {
                                          restart_variants(*studio.draft, body->skeleton);
                                      }
                                  });
    }
}

void draw_no_character(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    const Panel panel("author.empty", rect, {px(40), std::floor(rect.height() / 3)}, false);
    if (studio.variant() == nullptr || studio.lesson().needs_model()) {
        draw_text(claim(0, px(44)), icon::model, {Font::title, colour::muted}, Align::centre);
        draw_text(claim(0, px(28)), "Drop a character on the window", {Font::heading}, Align::centre);
        draw_text(claim(0, px(22)), "Or choose one under 1 Model.", {Font::small, colour::muted},
                  Align::centre);
    } else if (!studio.character.trouble().empty()) {
        draw_character_trouble(authoring, studio.character.trouble(), false);
    } else if (studio.character.job() == nullptr && !studio.weights.trouble().empty()) {
        draw_character_trouble(authoring, studio.weights.trouble(), studio.character.value() != nullptr);
    }
}

void lesson_pose_row(Authoring& authoring, AuthorDesk& desk) {
    Studio& studio = authoring.studio;
    const Movement& movement = authoring.movement_at_hand();
    desk.turn = studio.turn_of(movement);
    const Button show{.name = "author.show",
                      .label = "Show",
                      .icon = icon::play,
                      .width = px(88),
                      .tip = "Go to this pose, and its camera"};
    if (desk.turn) {
        const Joint& joint = desk.body().skeleton[desk.turn->joint];
        angle_slider(desk, desk.turn->joint, desk.turn->axis,
                     {.name = "movement",
                      .label = fmt::format("{} · {}", joint.motion(movement.axis).label, joint.name),
                      .least = std::min(0.0F, movement.degrees),
                      .most = std::max(0.0F, movement.degrees),
                      .width = room() - show.width - px(12),
                      .tip = "The lesson's pose, as students will move it"});
        ImGui::SameLine(0, px(12));
    }
    if (button(show)) {
        studio.show_movement(movement);
    }
}

} // namespace

AuthorDesk* desk_or_note(Authoring& authoring) {
    AuthorDesk* desk = authoring.studio.ready_desk();
    if (desk == nullptr) {
        paragraph(authoring.studio.variant() == nullptr
                      ? "Choose a character on the Model page first."
                      : "This needs the character, which is not ready yet.");
    }
    return desk;
}

void draw_character(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    if (AuthorEasel* easel = studio.variant() != nullptr ? studio.easel() : nullptr) {
        AuthorDesk& desk = easel->desk;
        const bool on_faults = authoring.page == AuthorPage::faults;
        const bool paints = on_faults && authoring.painting && studio.ready_desk() != nullptr;
        desk.why_not_paint = paints ? "" : "Faults are painted on the Faults page.";
        desk.state.in_hand = paints ? desk.state.in_hand : std::nullopt;
        desk.advice =
            on_faults && authoring.planting ? "Click the skin where the fault goes · Right-drag orbits" : "";
        desk.limit = studio.lesson().limit;
        const Rect bar = rect.cut_bottom(px(pose_bar_units));
        rule_above(bar);
        {
            const Panel panel("pose", bar, pose_bar_padding(), false);
            lesson_pose_row(authoring, desk);
            pose_rows(desk);
        }
        easel->viewport.draw(desk, easel->comparison, rect, authoring.preferences.ramp);
        if (desk.marker && authoring.planting) {
            busy_for(0); // The page plants it.
        }
        if (take_key(Key::escape)) {
            desk.put_away();
        }
    } else {
        draw_no_character(authoring, rect);
    }
    if (studio.variant() == nullptr) {
        return;
    }
    if (studio.character.job() != nullptr) {
        draw_wait(studio.character, rect, "Reading the character…");
    } else {
        draw_wait(studio.weights, rect, "Binding…");
    }
}

} // namespace weightroom
