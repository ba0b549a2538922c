#include "app/screens/grading/mark_grid.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/page_parts.h"
#include "engine/text.h"
#include "progress/search.h"

namespace weightroom {
namespace {

constexpr float grid_row_units = 28;
constexpr float grid_total_units = 60;
constexpr float grid_name_units = 220;
/// Room for "6.67" and two signs; and beyond the widest, the eye loses the row.
constexpr float narrowest_cell_units = 60;
constexpr float widest_cell_units = 120;

constexpr std::size_t name_column = 0;
constexpr std::size_t total_column = 1;
constexpr std::size_t first_lesson_column = 2;

enum class GridFilter : std::uint8_t { everyone, doubted, by_hand, outdated };

/// By GridFilter.
std::vector<std::string> grid_filters() {
    return {"Everyone", "Flagged", "Marked by you", "Changed since marked"};
}

ClassSign pen_sign() {
    return {icon::pen, colour::accent_hovered};
}

ClassSign outdated_sign() {
    return {icon::again, colour::warning};
}

ClassSign comment_sign() {
    return {icon::comment, colour::muted};
}

bool counts_as_complete(const GradedLesson& work) {
    return work.counts && work.counted()->judged.complete;
}

/// The gravest flag, and then what the instructor has done.
std::vector<ClassSign> signs_in_cell(const GradedLesson& work, const FinalMark& result) {
    std::vector<ClassSign> signs;
    if (const auto flag = gravest_flag(work)) {
        signs.push_back(sign_of(*flag));
    }
    if (result.by_hand || result.commented) {
        signs.push_back(result.outdated ? outdated_sign() : result.by_hand ? pen_sign() : comment_sign());
    }
    return signs;
}

std::string cell_tip(const GradedStudent& student, const Lesson& lesson, const GradedLesson& work,
                     const FinalMark& result) {
    std::string tip = fmt::format("{} · {}\n", student.who.name, lesson.title);
    tip += work.attempts.empty() ? "Not attempted. Click to give a mark or a comment."
                                 : fmt::format("{}, in {}. Click to open.",
                                               counts_as_complete(work) ? "Complete" : "Not complete",
                                               counted(work.attempts.size(), "attempt", "attempts"));
    for (const FlagKind kind : flags_in(work)) {
        tip += fmt::format("\n{}  {}. {}", sign_of(kind).icon, title_of(kind), meaning_of(kind));
    }
    return tip + (result.outdated ? "\nThe work has changed since you marked it." : "");
}

void draw_grid_key(Rect row) {
    const std::array<std::pair<ClassSign, const char*>, 5> entries{{{outdated_sign(), "Changed since"},
                                                                    {comment_sign(), "Comment"},
                                                                    {pen_sign(), "Your mark"},
                                                                    {sign_of(FlagKind::version), "Note"},
                                                                    {sign_of(FlagKind::scripted), "Flag"}}};
    for (const auto& [sign, words] : entries) {
        const float width = text_width(words, Font::small) + 1;
        if (row.width() >= width + px(32)) {
            draw_text(row.cut_right(width), words, {Font::small, colour::muted});
            draw_text(row.cut_right(px(18)), sign.icon, {Font::small, sign.ink});
            row.cut_right(px(14));
        }
    }
}

} // namespace

bool MarkGrid::passes(std::size_t student) const {
    const auto filter = static_cast<GridFilter>(view_.filter);
    const std::vector<GradedLesson>& lessons = desk_.graded().students[student].lessons;
    for (std::size_t lesson = 0; filter != GridFilter::everyone && lesson < lessons.size(); ++lesson) {
        const std::vector<FlagKind> flags = flags_in(lessons[lesson]);
        const FinalMark result = desk_.marked()->final_mark(student, lesson);
        if (filter == GridFilter::doubted   ? std::ranges::any_of(flags, casts_doubt)
            : filter == GridFilter::by_hand ? result.by_hand || result.commented
                                            : result.outdated) {
            return true;
        }
    }
    return filter == GridFilter::everyone;
}

void MarkGrid::arrange() {
    const MarkedClass& marked = *desk_.marked();
    const GradedClass& graded = marked.graded();
    view_.words = search_.words.text();
    view_.revision = desk_.revision();
    view_.column = view_.column < first_lesson_column + graded.lessons.size() ? view_.column : name_column;
    if (std::exchange(arranged_, view_) == view_) {
        return;
    }
    const progress::Query query(view_.words);
    std::vector<double> keys;
    rows_.clear();
    for (std::size_t student = 0; student < graded.students.size(); ++student) {
        const progress::Sender& who = graded.students[student].who;
        if (passes(student) && query.all_in(who.name + " " + who.student_id + " " + who.email)) {
            rows_.push_back(student);
        }
        keys.push_back(
            view_.column == name_column ? static_cast<double>(student)
            : view_.column == total_column
                ? marked.total(student)
                : marked.final_mark(student, view_.column - first_lesson_column).mark.value_or(-1));
    }
    std::ranges::stable_sort(
        rows_, {}, [&](std::size_t student) { return view_.descending ? -keys[student] : keys[student]; });
    lessons_ = marked.lessons_set();
    possible_ = marked.possible();
    means_.clear();
    for (std::size_t lesson = 0; lesson < graded.lessons.size(); ++lesson) {
        means_.push_back(marked.mean(lesson));
    }
}

MarkGrid::Span MarkGrid::span_in(float width) {
    const std::size_t lessons = lessons_.size();
    const float spare = width - px(grid_name_units) - px(grid_total_units);
    const std::size_t fitting =
        std::min(lessons, static_cast<std::size_t>(std::max(1.0F, spare / px(narrowest_cell_units))));
    first_lesson_ = std::min(first_lesson_, lessons - fitting);
    const auto count = static_cast<float>(std::max<std::size_t>(fitting, 1));
    const float cell = std::clamp(std::floor(spare / count), px(narrowest_cell_units), px(widest_cell_units));
    return {first_lesson_, first_lesson_ + fitting,
            px(grid_name_units) + std::clamp(spare - cell * count, 0.0F, px(100)), cell};
}

void MarkGrid::draw_tools(const Span& span) {
    {
        const PageColumn column(px(250));
        if (typed('/')) {
            search_.has_keyboard = true;
            ui().input.text.erase(0, ui().input.text.find('/') + 1);
        }
        search_box({.name = "class.search", .placeholder = "Name, id or email (/)"}, search_);
    }
    ImGui::SameLine();
    view_.filter = dropdown({.name = "class.filter",
                             .options = grid_filters(),
                             .chosen = view_.filter,
                             .width = px(200),
                             .tip = "Show only some of the students"})
                       .value_or(view_.filter);
    if (const std::size_t lessons = lessons_.size(); span.end - span.first < lessons) {
        const std::size_t step = span.end - span.first;
        ImGui::SameLine();
        if (button({.name = "class.earlier",
                    .icon = icon::left,
                    .tip = "Earlier lessons",
                    .why_not = span.first == 0 ? "These are the first lessons." : ""})) {
            first_lesson_ -= std::min(first_lesson_, step);
        }
        ImGui::SameLine();
        if (button({.name = "class.later",
                    .label = fmt::format("Lessons {}–{} of {}", span.first + 1, span.end, lessons),
                    .icon = icon::right,
                    .tip = "Later lessons",
                    .why_not = span.end == lessons ? "These are the last lessons." : ""})) {
            first_lesson_ += step;
        }
    }
    if (view_.words != search_.words.text() || view_.filter != arranged_.filter) {
        busy_for(0);
    }
    ImGui::SameLine();
    draw_grid_key(claim(0, px(metric::control)));
}

void MarkGrid::draw_heading(Rect rect, std::size_t column, std::string_view title, std::string_view tip) {
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(fmt::format("class.sort.{}", column), rect.size(), tip);
    const bool sorted = view_.column == column;
    const TextStyle style{Font::small, sorted          ? colour::accent_hovered
                                       : touch.hovered ? colour::text
                                                       : colour::muted};
    const Align align = column == name_column ? Align::left : Align::centre;
    rect = rect.inset(column == name_column ? px(8) : 1, 0);
    draw_text(rect.cut_bottom(px(12)),
              !sorted            ? ""
              : view_.descending ? icon::caret_down
                                 : icon::caret_up,
              style, align);
    constexpr std::size_t most_lines = 3;
    const std::vector<std::string_view> lines = first_lines(title, Font::small, rect.width(), most_lines);
    for (std::size_t line = lines.size(); line-- > 0;) {
        draw_text(rect.cut_bottom(px(15)), lines[line], style, align);
    }
    if (touch.clicked) {
        view_.descending = sorted && !view_.descending;
        view_.column = column;
        busy_for(0);
    }
}

void MarkGrid::draw_headings(Rect rect, const Span& span) {
    const GradedClass& graded = desk_.graded();
    draw_heading(
        rect.cut_left(span.name_width), name_column,
        rows_.size() == graded.students.size()
            ? "Student"
            : fmt::format("{} of {}", rows_.size(), counted(graded.students.size(), "student", "students")),
        "Sort by name");
    draw_heading(rect.cut_left(px(grid_total_units)), total_column, "Total\nof " + mark_in_words(possible_),
                 "Sort by total");
    for (const std::size_t lesson : lessons_in(span)) {
        const Lesson& taught = *graded.lessons[lesson];
        draw_heading(rect.cut_left(span.cell_width), first_lesson_column + lesson, taught.title,
                     fmt::format("{}, out of {}. Click to sort by it.", taught.title,
                                 mark_in_words(static_cast<double>(taught.marks))));
    }
}

void MarkGrid::draw_means(Rect rect, const Span& span) const {
    rule_above(rect);
    draw_text(rect.cut_left(span.name_width + px(grid_total_units)).inset(px(8), 0), "Mean of those marked",
              {Font::small, colour::muted});
    for (const std::size_t lesson : lessons_in(span)) {
        draw_text(rect.cut_left(span.cell_width),
                  means_[lesson] ? fmt::format("{:.1f}", *means_[lesson]) : "", {Font::small, colour::muted},
                  Align::centre);
    }
}

bool MarkGrid::draw_cell(Rect rect, std::size_t student, std::size_t lesson) const {
    const GradedStudent& graded = desk_.graded().students[student];
    const GradedLesson& work = graded.lessons[lesson];
    const FinalMark result = desk_.marked()->final_mark(student, lesson);
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(
        fmt::format("class.cell.{}.{}", student, desk_.graded().lessons[lesson]->id), rect.size(),
        rect.contains(ImGui::GetMousePos()) ? cell_tip(graded, *desk_.graded().lessons[lesson], work, result)
                                            : "Open this work");
    const bool complete = counts_as_complete(work);
    const Rect box = rect.inset(1, 1);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // Filled or hollow, so that it takes no colour to tell which work is complete.
    if (complete) {
        list.AddRectFilled(box.min, box.max, faded(colour::good, 0.15F), px(4));
    } else if (!work.attempts.empty() || result.mark) {
        list.AddRect(box.min, box.max, colour::control_hovered, px(4));
    }
    if (touch.hovered) {
        list.AddRect(box.min, box.max, colour::accent, px(4));
    }
    const std::string words = result.mark ? mark_in_words(*result.mark) : work.attempts.empty() ? "·" : "–";
    const std::vector<ClassSign> signs = signs_in_cell(work, result);
    const float sign_width = px(14);
    const float width = std::min(
        box.width(), text_width(words, Font::small) + 1 + sign_width * static_cast<float>(signs.size()));
    Rect inside = box.inset((box.width() - width) / 2, 0);
    for (std::size_t index = signs.size(); index-- > 0;) {
        draw_text(inside.cut_right(sign_width), signs[index].icon, {Font::small, signs[index].ink},
                  Align::right);
    }
    draw_text(inside, words,
              {Font::small, !result.mark ? colour::disabled
                            : complete   ? colour::text
                                         : colour::prose});
    return touch.clicked;
}

std::optional<RemarkPlace> MarkGrid::draw_row(std::size_t student, const Span& span) const {
    const GradedStudent& graded = desk_.graded().students[student];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    Rect row{corner, corner + ImVec2(span.name_width + px(grid_total_units) +
                                         span.cell_width * static_cast<float>(span.end - span.first),
                                     px(grid_row_units))};
    if (ImGui::IsWindowHovered() && row.contains(ImGui::GetMousePos())) {
        ImGui::GetWindowDrawList()->AddRectFilled(row.min, row.max, faded(colour::control, 0.5F), px(4));
    }
    Rect name = row.cut_left(span.name_width).inset(px(8), 0);
    std::string about = fmt::format("{}\n{} {}\nHanded in {}", graded.who.name, graded.who.student_id,
                                    graded.who.email, date_in_words(graded.exported));
    for (const std::string& note : graded.notes) {
        about += "\n" + note;
    }
    claim(span.name_width, row.height());
    tooltip(about);
    if (!graded.notes.empty()) {
        draw_text(name.cut_right(px(16)), icon::info, {Font::small, colour::muted}, Align::right);
    }
    draw_text(name.cut_left(std::min(name.width(), text_width(graded.who.name) + px(8))), graded.who.name);
    if (name.width() > px(30)) {
        draw_text(name, identity_of(graded), {Font::small, colour::muted});
    }
    draw_text(row.cut_left(px(grid_total_units)), mark_in_words(desk_.marked()->total(student)),
              {Font::label}, Align::centre);
    std::optional<RemarkPlace> clicked;
    for (const std::size_t lesson : lessons_in(span)) {
        if (draw_cell(row.cut_left(span.cell_width), student, lesson)) {
            clicked = RemarkPlace{student, lesson, ""};
        }
    }
    return clicked;
}

std::optional<RemarkPlace> MarkGrid::draw(Rect rect) {
    const float margin = px(metric::padding);
    arrange();
    const Span span = span_in(rect.width() - 2 * margin - ImGui::GetStyle().ScrollbarSize);
    {
        const Rect top = rect.cut_top(px(106));
        const Panel panel("class.tools", top, {margin, px(10)}, false);
        draw_tools(span);
        draw_headings(top.inset(margin, 0).cut_bottom(px(58)), span);
    }
    {
        const Rect bottom = rect.cut_bottom(px(grid_row_units));
        const Panel panel("class.means", bottom, {0, 0}, false);
        draw_means(bottom.inset(margin, 0), span);
    }
    const Panel panel("class.grid", rect, {margin, 0});
    if (rows_.empty()) {
        space(16);
        paragraph("No student fits. Empty the search, or show everyone.", {Font::body, colour::muted});
    }
    std::optional<RemarkPlace> clicked;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const std::size_t student : rows_) {
        if (!ImGui::IsRectVisible({room(), px(grid_row_units)})) {
            claim(0, px(grid_row_units));
        } else if (auto cell = draw_row(student, span)) {
            clicked = std::move(cell);
        }
    }
    ImGui::PopStyleVar();
    scroll_by_keys();
    return clicked;
}

} // namespace weightroom
