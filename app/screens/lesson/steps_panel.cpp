#include "app/screens/lesson/steps_panel.h"

#include "app/screens/columns.h"
#include "app/screens/lesson/step_cards.h"

namespace weightroom {
namespace {

constexpr float stepper_units = 76;
constexpr float criteria_units = 88;
/// Where a step has less width than this the names would touch, so only one is written.
constexpr float least_labelled_units = 43;

void draw_step_dot(ImVec2 centre, Step step, bool done, bool current) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = px(11);
    list.AddCircleFilled(centre, radius,
                         current ? colour::accent
                         : done  ? faded(colour::good, 0.18F)
                                 : colour::control);
    draw_text(Rect{centre, centre}.inset(-radius, -radius),
              done && !current ? icon::check : std::to_string(static_cast<int>(step) + 1),
              {Font::label, current ? colour::on_accent
                            : done  ? colour::good
                                    : colour::muted},
              Align::centre);
}

void draw_criteria(const Attempt& attempt, Rect rect) {
    rule_above(rect);
    const Panel panel("criteria", rect, {px(metric::padding), px(10)}, false);
    section_label("Done when");
    space(-2);
    const float width = share_of_line(2);
    bool second = false;
    for (const Criterion criterion : attempt.lesson().criteria) {
        if (second) {
            ImGui::SameLine();
        }
        const bool met = attempt.met(criterion);
        Rect row = claim(width, px(18));
        tooltip(meaning_of(criterion));
        draw_text(row.cut_left(px(22)), met ? icon::done : icon::to_do,
                  {Font::body, met ? colour::good : colour::disabled});
        draw_text(row, title_of(criterion), {Font::body, met ? colour::text : colour::muted});
        second = !second;
    }
}

void offer_to_spot(LessonDesk& desk) {
    if (desk.marker && button({.name = "name_fault",
                               .label = "Name a fault at the marker",
                               .icon = icon::frame,
                               .width = room()})) {
        desk.naming_fault = true;
    }
}

} // namespace

std::optional<Request> StepsPanel::draw(LessonDesk& desk, Rect rect, const Lesson* next) {
    const Attempt& attempt = desk.attempt();
    const std::optional<Step> step = attempt.step();
    const bool new_step = std::exchange(last_step_, step) != step;
    if (new_step) {
        rereading_.reset();
    }
    {
        const Panel panel("stepper", rect.cut_top(px(stepper_units)), {px(10), px(14)}, false);
        draw_stepper(attempt);
    }
    if (step || !attempt.complete()) { // At the end they give their room to the debrief.
        draw_criteria(attempt, rect.cut_bottom(px(criteria_units)));
    }

    rule_above(rect);
    const Panel panel("step", rect.inset(0, 1), {px(metric::padding), px(12)});
    if (new_step) {
        ImGui::SetScrollY(0);
    }
    desk.naming_fault = desk.naming_fault && desk.marker;
    if (desk.naming_fault) {
        draw_fault_choices(desk);
    } else if (step || rereading_) {
        draw_step(desk, rereading_ ? *rereading_ : *step);
    } else {
        auto request = draw_ending(desk, next);
        if (!attempt.complete()) {
            offer_to_spot(desk);
            draw_reply(desk);
        }
        return request;
    }
    return std::nullopt;
}

void StepsPanel::draw_stepper(const Attempt& attempt) {
    const std::optional<Step> current = attempt.step();
    const float width = std::floor(room() / all_steps.size());
    for (const Step step : all_steps) {
        const bool done = attempt.done(step);
        const std::string_view why_not = current == Step::reflect && step != Step::reflect
                                             ? "The lesson's text is hidden until you have answered."
                                         : !done && step != current ? "This step is still to come."
                                                                    : "";
        const Touch touch = touch_area("step." + std::string(name_of(step)), {width, px(50)},
                                       step == current ? "" : "Read this step again", why_not);
        ImGui::SameLine(0, 0);
        if (touch.clicked) {
            rereading_ = step == current || step == Step::reflect ? std::nullopt : std::optional(step);
        }
        const ImVec2 centre{touch.rect.centre().x, touch.rect.min.y + px(13)};
        if (step != all_steps.back()) {
            ImGui::GetWindowDrawList()->AddRectFilled(centre + ImVec2(px(15), -px(1)),
                                                      centre + ImVec2(width - px(15), px(1)),
                                                      done ? faded(colour::good, 0.45F) : colour::control);
        }
        draw_step_dot(centre, step, done, step == current);
        const bool shown = step == (rereading_ ? rereading_ : current);
        if (!shown && width < px(least_labelled_units)) {
            continue;
        }
        draw_text(Rect(touch.rect).cut_bottom(px(20)).inset(-px(6), 0), title_of(step),
                  {shown ? Font::label : Font::small, shown || touch.hovered ? colour::text : colour::muted},
                  Align::centre);
    }
}

void StepsPanel::draw_step(LessonDesk& desk, Step step) {
    const Attempt& attempt = desk.attempt();
    if (step == Step::reflect) {
        paragraph(title_of(step), {Font::heading});
        draw_reflection_card(desk);
        if (desk.state.tone == Tone::refused) {
            draw_reply(desk);
        }
        return;
    }
    const bool faultless = attempt.nothing_to_find() && !rereading_;
    paragraph(faultless ? "Nothing to find" : title_of(step), {Font::heading});
    paragraph(
        faultless
            ? "Every joint was tried, and these weights show no fault. Plant one to practise on: it goes "
              "into this attempt only, and your file is not changed."
            : attempt.text(step),
        {Font::reading, colour::prose});
    space(8);
    if (rereading_) {
        if (button({.name = "step.return",
                    .label = "Back to where I was",
                    .icon = icon::next,
                    .width = room()})) {
            rereading_.reset();
        }
        return;
    }
    draw_step_controls(desk, step);
    if (step != Step::spot && !faultless) {
        offer_to_spot(desk);
    }
    if (!faultless || desk.state.tone != Tone::success) { // That reply only says the same again.
        draw_reply(desk);
    }
}

} // namespace weightroom
