#include "app/screens/grading/flags_page.h"

#include <fmt/format.h>

#include "engine/text.h"

namespace weightroom {
namespace {

/// So that a flag which the whole class has does not bury the others.
constexpr std::size_t folded_flag_rows = 5;

bool draw_flagged_attempt(const GradedClass& graded, const FlaggedAttempt& flagged, const std::string& name) {
    const Touch touch = touch_area(name, {0, px(26)}, flagged.detail + "\nClick to open the attempt.");
    space(-metric::gap);
    if (!ImGui::IsItemVisible()) {
        return false;
    }
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              touch.hovered ? colour::control : 0, px(4));
    const GradedStudent& student = graded.students[flagged.student];
    const std::string& lesson = graded.lessons[flagged.lesson]->title;
    Rect row = touch.rect.inset(px(8), 0);
    const float column = std::floor(row.width() * 0.19F);
    row.cut_left(px(13));
    draw_text(row.cut_left(column), student.who.name, {Font::body, colour::accent_hovered});
    row.cut_left(px(12));
    draw_text(row.cut_left(column),
              student.lessons[flagged.lesson].attempts.size() > 1
                  ? fmt::format("{}, attempt {}", lesson, flagged.attempt + 1)
                  : lesson,
              {Font::small, colour::prose});
    row.cut_left(px(12));
    draw_text(row, flagged.detail, {Font::small, colour::muted});
    return touch.clicked;
}

} // namespace

std::optional<ClassOpening> FlagsPage::draw_group(const GradedClass& graded, const FlagGroup& group) {
    const Card card;
    icon_paragraph(
        sign_of(group.kind).icon, sign_of(group.kind).ink,
        fmt::format("{} · {}", title_of(group.kind), counted(group.students.size(), "student", "students")),
        {Font::strong});
    ImGui::Indent(px(21));
    paragraph(meaning_of(group.kind), {Font::small, colour::prose});
    ImGui::Unindent(px(21));
    const bool folded = group.attempts.size() > folded_flag_rows + 1 && !unfolded_.contains(group.kind);
    std::optional<ClassOpening> opened;
    for (std::size_t index = 0; index < (folded ? folded_flag_rows : group.attempts.size()); ++index) {
        const FlaggedAttempt& flagged = group.attempts[index];
        if (draw_flagged_attempt(graded, flagged,
                                 fmt::format("class.flag.{}.{}", name_of(group.kind), index))) {
            opened = ClassOpening{{flagged.student, flagged.lesson, ""}, flagged.attempt};
        }
    }
    if (folded) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(14));
        if (button({.name = fmt::format("class.unfold.{}", name_of(group.kind)),
                    .label = fmt::format("Show all {} attempts", group.attempts.size()),
                    .look = Look::link,
                    .tip = "List every attempt that has this flag"})) {
            unfolded_.insert(group.kind);
            busy_for(0);
        }
    }
    return opened;
}

std::optional<ClassOpening> FlagsPage::draw(const GradedClass& graded) {
    const std::size_t students = doubted();
    paragraph(students == 0 ? "No student is flagged"
                            : counted(students, "student is flagged", "students are flagged"),
              {Font::heading});
    paragraph(what_flags_prove, {Font::small, colour::muted});
    space(6);
    for (const auto& [text, names] : notes_) {
        const Card card;
        icon_paragraph(icon::info, colour::muted, text, {Font::body, colour::text});
        ImGui::Indent(px(21));
        paragraph(fmt::format("{}", fmt::join(names, ", ")), {Font::small, colour::muted});
        ImGui::Unindent(px(21));
    }
    std::optional<ClassOpening> opened;
    for (const FlagGroup& group : groups_) {
        if (auto clicked = draw_group(graded, group)) {
            opened = std::move(clicked);
        }
    }
    return opened;
}

} // namespace weightroom
