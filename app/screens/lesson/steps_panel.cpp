#include "app/screens/lesson/steps_panel.h"

#include <algorithm>

#include "app/screens/columns.h"
#include "app/screens/lesson/ending.h"
#include "app/screens/lesson/step_cards.h"
#include "app/widgets/page_parts.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

constexpr float stepper_units = 62;
constexpr float criteria_units = 88;
/// With less than this under the stepper, the criteria follow the step, lest they hide its main button.
constexpr float roomy_units = 420;
constexpr double double_click_seconds = 0.7;

const Lesson* lesson_after(const Course& course, const Lesson& lesson) {
    bool passed = false;
    for (const Pack& pack : course.packs()) {
        for (const auto& other : pack.lessons) {
            if (std::exchange(passed, full_id(*other) == full_id(lesson))) {
                return other.get();
            }
        }
    }
    return nullptr;
}

void draw_step_dot(ImVec2 centre, std::size_t index, bool done, bool current) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = px(11);
    list.AddCircleFilled(centre, radius,
                         current ? colour::accent
                         : done  ? faded(colour::good, 0.18F)
                                 : colour::control);
    draw_text(Rect{centre, centre}.inset(-radius, -radius),
              done && !current ? icon::check : std::to_string(index + 1),
              {Font::label, current ? colour::on_accent
                            : done  ? colour::good
                                    : colour::muted},
              Align::centre);
}

void draw_criteria(const Attempt& attempt) {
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
    if (desk.marker && desk.attempt().lesson().has(Step::spot) && !desk.attempt().met(Criterion::spotted) &&
        button({.name = "name_fault",
                .label = "Name a fault at the marker",
                .icon = icon::frame,
                .width = room(),
                .tip = "Say what is wrong where the marker is"})) {
        desk.naming_fault = true;
    }
}

} // namespace

void StepsPanel::begin_step(LessonDesk& desk, const LessonStep* step) {
    rereading_ = nullptr;
    earlier_reply_ = desk.state.reply;
    begun_at_ = ImGui::GetTime();
    pointer_at_start_ = ImGui::GetMousePos();
    if (step != nullptr && step->view && desk.why_not_view(*step->view).empty()) {
        desk.state.view = *step->view;
        desk.state.comparing = false;
    }
}

std::optional<Request> StepsPanel::draw(LessonDesk& desk, StudyPanels& study, Rect rect) {
    const Attempt& attempt = desk.attempt();
    const LessonStep* step = study.step_on_screen();
    const bool new_step = std::exchange(last_step_, step) != step;
    if (new_step) {
        begin_step(desk, step);
    }
    desk.step_just_changed = ImGui::GetTime() - begun_at_ < double_click_seconds &&
                             length(ImGui::GetMousePos() - pointer_at_start_) < px(2);
    {
        const Panel panel("stepper", rect.cut_top(px(stepper_units)), {px(10), px(8)}, false);
        draw_stepper(attempt);
    }
    // At the end they give their room to the debrief.
    const bool with_criteria = step != nullptr || !attempt.complete();
    const bool roomy = rect.height() >= px(roomy_units);
    if (with_criteria && roomy) {
        const Rect foot =
            rect.cut_bottom(px(criteria_units + (attempt.lesson().criteria.size() > 4 ? 24 : 0)));
        rule_above(foot);
        const Panel panel("criteria", foot, {px(metric::padding), px(10)}, false);
        draw_criteria(attempt);
    }

    rule_above(rect);
    const Panel panel("step", rect.inset(0, 1), {px(metric::padding), px(12)});
    if (new_step) {
        ImGui::SetScrollY(0);
        // The last step's reply must not scroll a question, or the verdict, out of sight.
        desk.reply_is_new = desk.reply_is_new && step != nullptr && is_loop_step(*step);
    }
    scroll_by_keys();
    desk.naming_fault = desk.naming_fault && desk.marker;
    std::optional<Request> request;
    if (desk.naming_fault) {
        draw_fault_choices(desk);
    } else if (step != nullptr || rereading_ != nullptr) {
        draw_step(desk, study, rereading_ != nullptr ? *rereading_ : *step);
    } else {
        request = draw_ending(desk, lesson_after(course_, attempt.lesson()));
        if (!attempt.complete()) {
            offer_to_spot(desk);
            draw_reply(desk);
        }
    }
    if (with_criteria && !roomy) {
        space(10);
        draw_criteria(attempt);
    }
    return request;
}

void StepsPanel::draw_stepper(const Attempt& attempt) {
    const std::vector<LessonStep>& steps = attempt.lesson().steps;
    const LessonStep* current = last_step_.value_or(nullptr);
    const Rect whole{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(room(), 0)};
    const float width = std::floor(room() / static_cast<float>(steps.size()));
    const bool all_named = std::ranges::all_of(
        steps, [&](const LessonStep& step) { return text_width(step.title, Font::label) + px(2) <= width; });
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const LessonStep& step = steps[index];
        const bool done = attempt.done(step);
        const std::string_view why_not =
            current != nullptr && current->kind == Step::reflect && &step != current ? hidden_for_the_card
            : !done && &step != current ? "This step is still to come."
                                        : "";
        const std::string name =
            is_loop_step(step) ? std::string(name_of(step.kind)) : std::to_string(index + 1);
        const Touch touch =
            touch_area("step." + name, {width, px(50)},
                       &step == current ? "The step that you are on" : "Read again: " + step.title, why_not);
        ImGui::SameLine(0, 0);
        if (touch.clicked) {
            rereading_ = &step == current || step.kind == Step::reflect ? nullptr : &step;
        }
        const ImVec2 centre{touch.rect.centre().x, touch.rect.min.y + px(13)};
        if (index + 1 < steps.size() && width > px(32)) {
            ImGui::GetWindowDrawList()->AddRectFilled(centre + ImVec2(px(15), -px(1)),
                                                      centre + ImVec2(width - px(15), px(1)),
                                                      done ? faded(colour::good, 0.45F) : colour::control);
        }
        draw_step_dot(centre, index, done, &step == current);
        const bool shown = &step == (rereading_ != nullptr ? rereading_ : current);
        if (shown || all_named) {
            const Font font = shown ? Font::label : Font::small;
            const float half = std::min(text_width(step.title, font) + 1, whole.width()) / 2;
            const float middle =
                std::clamp(centre.x, whole.min.x + half, std::max(whole.min.x + half, whole.max.x - half));
            draw_text({{middle - half, touch.rect.max.y - px(20)}, {middle + half, touch.rect.max.y}},
                      step.title, {font, shown || touch.hovered ? colour::text : colour::muted},
                      Align::centre);
        }
    }
}

void StepsPanel::draw_step(LessonDesk& desk, StudyPanels& study, const LessonStep& step) {
    const Attempt& attempt = desk.attempt();
    if (step.kind == Step::reflect) {
        paragraph(step.title, {Font::heading});
        draw_reflection_card(desk);
        if (desk.state.tone == Tone::refused) {
            draw_reply(desk);
        }
        return;
    }
    const bool faultless = attempt.nothing_to_find() && rereading_ == nullptr;
    paragraph(faultless ? "Nothing to find" : step.title, {Font::heading});
    if (step.goal && rereading_ == nullptr && attempt.done(step)) { // What it taught takes the text's room.
        study.draw_step(step);
        return;
    }
    markdown(
        faultless
            ? "Every joint was tried, and these weights show no fault. Plant one to practise on: it goes "
              "into this attempt only, and your file is not changed."
            : attempt.filled_in(step.text, true),
        {.pictures = &pictures_, .folder = attempt.lesson().folder});
    space(8);
    if (rereading_ != nullptr) {
        if (button({.name = "step.return",
                    .label = "Back to where I was",
                    .icon = icon::next,
                    .width = room(),
                    .tip = "Leave this earlier step, and go on with yours"})) {
            rereading_ = nullptr;
        }
        return;
    }
    if (!is_loop_step(step)) {
        study.draw_step(step);
    } else {
        draw_step_controls(desk, step.kind);
    }
    if (step.kind != Step::spot && is_loop_step(step) && !faultless) {
        offer_to_spot(desk);
    }
    if (!is_loop_step(step) && !earlier_reply_.empty() && desk.state.reply == earlier_reply_) {
        space(4);
        section_label("From the step before"); // It is no answer to this one.
        space(-6);
    }
    if (!faultless || desk.state.tone != Tone::success) { // That reply only says the same again.
        draw_reply(desk);
    }
}

} // namespace weightroom
