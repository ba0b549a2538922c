#include "app/screens/author/pages.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

void criteria_column(Lesson& lesson) {
    form_heading("Done when", "Each is an equal share of the marks.");
    for (const Criterion criterion : all_criteria) {
        const bool on = std::ranges::count(lesson.criteria, criterion) > 0;
        const bool stepless = (criterion == Criterion::answered && !lesson.has(Step::choose)) ||
                              (criterion == Criterion::reached && !lesson.has(Step::reach));
        tick_member(
            "author.criterion", criterion, lesson.criteria,
            {.tip = meaning_of(criterion),
             .why_not =
                 on && lesson.criteria.size() == 1 ? "A lesson needs one criterion at least."
                 : !on && stepless
                     ? "This needs a [[step]] with a question or a goal, which is written in lesson.toml."
                     : ""});
    }
    space(8);
    auto marks = static_cast<int>(std::lround(lesson.marks));
    if (counter_row(
            "Marks",
            {.name = "author.marks", .least = 0, .most = 1000, .tip = "For every criterion, with no hint"},
            marks)) {
        lesson.marks = static_cast<float>(marks);
    }
    counter_row("Minutes",
                {.name = "author.minutes", .most = 180, .tip = "How long the course map says that it takes"},
                lesson.minutes);
    counter_row(
        "Faults to spot",
        {.name = "author.spots", .tip = "How many different ones a student must find before the tools open"},
        lesson.spots);
}

void tools_column(Lesson& lesson) {
    /// By Tool.
    constexpr std::array tips{"Evens the weights around a joint",
                              "The brush, and Flood",
                              "Weights the unweighted from their surroundings",
                              "Copies one side's weights to the other",
                              "Keeps each vertex's strongest influences",
                              "Scales each sum to 1",
                              "Selections, and the tools that work on one",
                              "Removes faint influences",
                              "Closes torn seams",
                              "Sliders for one vertex's weights",
                              "Moves a joint, and binds again",
                              "Takes requests in words"};
    static_assert(is_for_rigging(all_tools[tips.size()]) && !is_for_rigging(all_tools[tips.size() - 1]));
    form_heading("Tools", "They open at the Fix step.");
    for (const Tool tool : std::span(all_tools).first(tips.size())) {
        tick_member("author.tool", tool, lesson.tools, {.tip = tips[static_cast<std::size_t>(tool)]});
    }
}

void names_column(Lesson& lesson) {
    form_heading("Names on offer", "What a student can call a fault.");
    for (const FaultKind kind : all_fault_kinds) {
        tick_member("author.choice", kind, lesson.choices, {.tip = symptom_of(kind)});
    }
}

void views_column(Lesson& lesson) {
    form_heading("Locked views", "Until a fault has been spotted.");
    for (const View view : all_views) {
        if (view != View::shaded) {
            tick_member(
                "author.lock", view, lesson.locked_views,
                {.tip = judged_view(view) == view
                            ? "Some faults are spotted in this view. Leave it open if you plant one of those."
                            : "It could give the fault away"});
        }
    }
}

} // namespace

void draw_rules_page(Authoring& authoring, Rect rect) {
    constexpr std::array columns{criteria_column, tools_column, names_column, views_column};
    const float width = std::floor(rect.width() / columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Rect column = rect.cut_left(width);
        if (index > 0) {
            rule_left_of(column);
        }
        const Panel panel(("author.rules." + std::to_string(index)).c_str(), column, {px(24), px(16)});
        columns[index](authoring.studio.lesson());
    }
}

} // namespace weightroom
