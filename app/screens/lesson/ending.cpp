#include "app/screens/lesson/ending.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/lesson/step_cards.h"
#include "app/widgets/markdown.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

void titled_text(std::string_view title, std::string_view text, bool as_markdown) {
    if (!text.empty()) {
        space(8);
        section_label(title);
        space(-3);
        as_markdown ? markdown(text) : paragraph(text);
    }
}

/// Why a lesson that has been gone through is not complete.
std::string what_is_missing(const Attempt& attempt) {
    const auto lacks = [&](Criterion criterion) {
        return std::ranges::count(attempt.lesson().criteria, criterion) > 0 && !attempt.met(criterion);
    };
    return fmt::format("{} To complete the lesson, do that part by yourself in a fresh variant.",
                       lacks(Criterion::spotted)    ? "A fault was shown to you."
                       : lacks(Criterion::answered) ? "An answer was shown to you."
                                                    : "You passed over a goal.");
}

void point_to(const Lesson& next) {
    space(8);
    section_label("Next: " + next.title);
    space(-3);
    paragraph(next.aim);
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
        paragraph(what_is_missing(attempt));
    }
    space(2);
    std::optional<Request> request;
    const bool moves_on = complete && next != nullptr;
    const Button again{.name = "again",
                       .label = "Again",
                       .icon = icon::again,
                       .height_units = metric::large_control,
                       .tip = "This lesson again, on a fresh variant"};
    const float width = complete ? room() - width_of(again) - px(metric::gap) : 0;
    if (primary(moves_on   ? "Next lesson"
                : complete ? desk.way_out
                           : "Try a fresh variant",
                complete ? icon::next : icon::again, {}, width)) {
        request = moves_on   ? Request(request::Resume{full_id(*next)})
                  : complete ? Request(request::Home{})
                             : Request(request::Fresh{full_id(attempt.lesson())});
    }
    if (complete) {
        ImGui::SameLine();
        request = button(again) ? request::Fresh{full_id(attempt.lesson())} : request;
    }
    titled_text("Your answer", attempt.record().reflection.value_or(""), false);
    titled_text("A model answer", attempt.filled_in(attempt.lesson().cards.front().answer), false);
    titled_text("Behind the lesson", attempt.filled_in(attempt.lesson().debrief, true), true);
    if (next != nullptr) {
        point_to(*next);
    }
    if (attempt.record().reflection) {
        space(8);
        std::string words = "This lesson's cards will come back in Review.";
        words += attempt.lesson().equivalents.empty()
                     ? ""
                     : " About says where its tools are in Blender and Maya.";
        icon_paragraph(icon::clock, colour::muted, words, {Font::small, colour::muted});
    }
    return request;
}

} // namespace weightroom
