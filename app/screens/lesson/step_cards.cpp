#include "app/screens/lesson/step_cards.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/lesson/gates_panel.h"
#include "app/screens/lesson/movement_list.h"
#include "exercises/answer_key.h"
#include "exercises/movements.h"
#include "exercises/sights.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

Button hint_button() {
    return {.name = "hint",
            .label = "Hint",
            .icon = icon::hint,
            .height_units = metric::large_control,
            .tip = "Hints go from where to pose, to where to look, to showing the place. They are recorded."};
}

/// The main button, with Hint beside it.
bool primary_with_hint(LessonDesk& desk, std::string_view label, const char* symbol,
                       std::string_view why_not = {}) {
    const bool pressed = primary(label, symbol, why_not, room() - width_of(hint_button()) - px(metric::gap));
    ImGui::SameLine();
    if (button(hint_button())) {
        desk.send_if_meant(action::Hint{});
    }
    return pressed;
}

void method_buttons(LessonDesk& desk, std::string_view heading) {
    space(6);
    section_label(heading);
    const float width = share_of_line(2);
    if (button({.name = "bind.heat",
                .label = "Bone heat",
                .width = width,
                .tip = "Weights spread over the skin from the nearest bone in sight",
                .why_not = while_working(desk)})) {
        desk.send(action::Bind{BindMethod::heat});
    }
    ImGui::SameLine();
    if (button({.name = "bind.envelope",
                .label = "Envelopes",
                .width = width,
                .tip = "Each bone takes whatever skin is within its reach",
                .why_not = while_working(desk)})) {
        desk.send(action::Bind{BindMethod::envelope});
    }
}

void bind_controls(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    const bool keeps = attempt.lesson().needs_model() && attempt.came_with_weights();
    if (primary(keeps ? "Keep the file's weights" : "Bind the skin", icon::link, while_working(desk))) {
        desk.send(action::Bind{});
    }
    if (attempt.lesson().needs_model()) {
        method_buttons(desk, keeps ? "Or bind it afresh" : "Or choose the method");
    }
}

void progress_row(std::string_view label, const std::string& figure, float share) {
    Rect row = claim(0, px(20));
    draw_text(row.cut_left(px(96)), label, {Font::small, colour::muted});
    draw_text(row.cut_right(px(46)), figure, {Font::label}, Align::right);
    progress_bar(row.inset(0, px(8)), share);
}

void pose_controls(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    const bool several = attempt.movements().size() > 1;
    const float covered = attempt.range_covered();
    if (covered < enough_range_for(attempt.lesson()) || desk.bench().pose().at_rest()) {
        if (primary_with_hint(desk, several ? "Sweep the next" : "Sweep the joint", icon::play)) {
            desk.sweep(next_movement(attempt));
        }
    } else if (primary_with_hint(desk, "Take a screenshot", icon::camera,
                                 side_by_side(attempt)
                                     ? "A screenshot holds one. First press its name, to see it alone."
                                     : "")) {
        desk.take_before();
    }
    if (several) {
        draw_movement_list(desk);
    } else {
        progress_row("Range covered", fmt::format("{:.0f}%", std::floor(covered * 100)), covered);
    }
}

void spot_controls(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    if (desk.bench().pose().at_rest() && judged_view(desk.state.view) == View::shaded) {
        if (primary_with_hint(desk, "Sweep the joint", icon::play)) {
            desk.sweep();
        }
    } else if (primary_with_hint(desk, "Name the fault", icon::frame,
                                 desk.marker ? "" : "First click the skin where it looks wrong.")) {
        desk.naming_fault = true;
    }
    if (attempt.movements().size() > 1) {
        draw_movement_list(desk);
    }
    if (const int wanted = attempt.lesson().spots; wanted > 1) {
        const int found = faults_found(attempt);
        progress_row("Faults found", fmt::format("{} of {}", found, wanted),
                     static_cast<float>(found) / static_cast<float>(wanted));
    }
}

void fix_controls(LessonDesk& desk) {
    const Gate* failing = first_failing_gate(desk.attempt());
    if (failing != nullptr && primary_with_hint(desk, "Show what is left", icon::search)) {
        desk.show_gate(*failing);
    }
}

void prove_controls(LessonDesk& desk) {
    if (primary("Take the after picture", icon::camera)) {
        desk.take_after();
    }
}

void nearness_note(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    if (attempt.record().before->view != View::shaded) {
        return; // Its colours are the same in any pose.
    }
    const bool several = attempt.movements().size() > 1;
    const std::optional<float> nearness = before_picture_shortfall(attempt);
    space(2);
    paragraph(!nearness ? "Your before picture shows the fault at its worst, as a proof should."
              : several ? fmt::format("“{}” at its end shows more than your before picture does.",
                                      movement_title(attempt, attempt.worst_turn()))
                        : fmt::format("Your before picture is {:.0f}% of the way to the worst pose.",
                                      *nearness * 100),
              {Font::small, colour::muted});
    if (nearness && button({.name = "worst",
                            .label = "Retake it at the worst pose",
                            .width = room(),
                            .tip = "A fix that holds in the worst pose is the stronger proof"})) {
        desk.state.view = View::shaded;
        desk.fly_to(attempt.worst_pose(),
                    several ? camera_for(attempt, attempt.worst_turn()) : attempt.record().before->camera);
        desk.take_before();
    }
}

void planting_offer(LessonDesk& desk) {
    if (desk.attempt().nothing_to_find()) {
        if (primary("Plant a fault", icon::plant, while_working(desk))) {
            desk.send(action::Plant{});
        }
        method_buttons(desk, "Or bind it afresh, and test that");
    } else if (button({.name = "plant",
                       .label = "Plant a fault to find",
                       .icon = icon::plant,
                       .width = room(),
                       .tip = "Spoils the weights somewhere, in this attempt only. Your file is not changed.",
                       .why_not = while_working(desk)})) {
        desk.send(action::Plant{});
    }
}

/// The most names that have room for their symptoms beside them.
constexpr std::size_t most_described = 5;

Touch fault_choice(FaultKind kind, bool described) {
    const std::vector<std::string_view> lines =
        described ? wrap_lines(symptom_of(kind), Font::small, room() - 2 * px(10))
                  : std::vector<std::string_view>();
    const Touch touch = touch_area("choice." + std::string(name_of(kind)),
                                   {0, px(34) + static_cast<float>(lines.size()) * line_height(Font::small)},
                                   "Give this answer");
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              touch.hovered ? colour::control_hovered : colour::control,
                                              px(metric::rounding));
    Rect inside = touch.rect.inset(px(10), px(7));
    draw_text(inside.cut_top(px(20)), title_of(kind), {Font::strong});
    for (const std::string_view line : lines) {
        draw_text(inside.cut_top(line_height(Font::small)), line.substr(0, line.find_last_not_of(' ') + 1),
                  {Font::small, colour::prose});
    }
    return touch;
}

} // namespace

void draw_step_controls(LessonDesk& desk, Step step) {
    const Attempt& attempt = desk.attempt();
    /// By Step. The reflection is a card of its own.
    constexpr std::array controls{bind_controls, pose_controls, spot_controls, fix_controls, prove_controls};
    if (!attempt.nothing_to_find()) {
        controls.at(static_cast<std::size_t>(step))(desk);
    }
    if (step == Step::prove && attempt.record().before) {
        nearness_note(desk);
    }
    const Record& record = attempt.record();
    if (attempt.lesson().needs_model() && record.bound && !record.focus && !record.planted) {
        planting_offer(desk);
    }
}

void draw_fault_choices(LessonDesk& desk) {
    const Rect title = claim(room() - px(32), px(26));
    draw_text(title, "What is wrong there?", {Font::heading});
    ImGui::SameLine();
    if (button({.name = "choice.cancel",
                .icon = icon::close,
                .look = Look::quiet,
                .height_units = 26,
                .tip = "Look again (Esc)"})) {
        desk.naming_fault = false;
    }
    const std::vector<FaultKind>& choices = desk.attempt().lesson().choices;
    const bool described = choices.size() <= most_described;
    std::string_view symptom = "Point at a name to read what it looks like.";
    for (const FaultKind kind : choices) {
        const Touch touch = fault_choice(kind, described);
        symptom = touch.hovered ? symptom_of(kind) : symptom;
        if (touch.clicked) {
            desk.send(action::Spot{desk.marker->on(desk.body().mesh.positions), kind, desk.state.view});
            desk.naming_fault = false;
        }
    }
    if (!described) {
        paragraph(symptom, {Font::small, colour::prose});
    }
}

bool primary(std::string_view label, const char* symbol, std::string_view why_not, float width) {
    const bool keyed = why_not.empty() && ui().input.held.ctrl && take_key(Key::enter);
    return button({.name = "primary",
                   .label = label,
                   .icon = symbol,
                   .look = Look::primary,
                   .width = width > 0 ? width : room(),
                   .height_units = metric::large_control,
                   .tip = "The next step (Ctrl+Enter)",
                   .why_not = why_not}) ||
           keyed;
}

} // namespace weightroom
