#include "app/screens/lesson/ending.h"

#include "app/screens/lesson/step_cards.h"

namespace weightroom {
namespace {

void titled_text(std::string_view title, std::string_view text) {
    if (!text.empty()) {
        space(8);
        section_label(title);
        space(-3);
        paragraph(text);
    }
}

} // namespace

void draw_reflection_card(LessonDesk& desk) {
    TextEdit& answer = desk.state.answer;
    const Card card;
    paragraph(desk.attempt().filled_in(desk.attempt().lesson().cards.front().question),
              {Font::reading, colour::text});
    space(4);
    text_box({.name = "answer", .placeholder = "In your own words…", .rows = 5, .newlines = true}, answer);
    space(4);
    if (primary("Save my answer", icon::check, answer.blank() ? "Write your answer first." : "")) {
        desk.send(action::Reflect{answer.text()});
    }
}

std::optional<Request> draw_ending(const LessonDesk& desk, const Lesson* next) {
    const Attempt& attempt = desk.attempt();
    const bool complete = attempt.complete();
    icon_paragraph(complete ? icon::done : icon::hint, complete ? colour::good : colour::warning,
                   !complete             ? "Finished with help"
                   : attempt.with_help() ? "Complete, with help"
                                         : "Lesson complete",
                   {Font::heading});
    if (!complete) {
        paragraph(
            "The place was shown to you. To complete the lesson, spot a fault by yourself in a fresh "
            "variant.");
    }
    space(2);
    std::optional<Request> request;
    const bool moves_on = complete && next != nullptr;
    const Button again{.name = "again",
                       .label = "Again",
                       .icon = icon::again,
                       .height_units = metric::large_control,
                       .tip = "A fresh variant, with the faults somewhere else"};
    const float width = complete ? room() - width_of(again) - px(metric::gap) : 0;
    if (primary(moves_on   ? "Next lesson"
                : complete ? "Back to the course"
                           : "Try a fresh variant",
                complete ? icon::next : icon::again, {}, width)) {
        request = moves_on   ? Request(request::Resume{next->id})
                  : complete ? Request(request::Home{})
                             : Request(request::Fresh{attempt.lesson().id});
    }
    if (complete) {
        ImGui::SameLine();
        request = button(again) ? request::Fresh{attempt.lesson().id} : request;
    }
    titled_text("Your answer", attempt.record().reflection.value_or(""));
    titled_text("A model answer", attempt.filled_in(attempt.lesson().cards.front().answer));
    titled_text("Where the faults came from", attempt.lesson().debrief);
    return request;
}

} // namespace weightroom
