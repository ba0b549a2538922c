#include "progress/lesson_headings.h"

#include "progress/folding.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace weightroom::progress {
namespace {

/// Half of the hundredth of a mark that gradebooks show.
constexpr double same_marks_possible = 0.005;

/// "Title (suffix)". The suffix is empty if there is none.
struct SuffixedHeading {
    std::string title;
    std::string suffix;

    explicit SuffixedHeading(const std::string& heading) : title(heading) {
        if (const std::size_t open = heading.rfind(" (");
            open != std::string::npos && heading.ends_with(')')) {
            title = heading.substr(0, open);
            suffix = heading.substr(open + 2, heading.size() - open - 3);
        }
    }

    bool numbered() const {
        return !suffix.empty() && suffix.find_first_not_of("0123456789") == std::string::npos;
    }
};

/// The titles that a roster's heading may stand for. Canvas writes "Title (12345)", and Moodle
/// "Assignment: Title (Real)" beside columns of percentages, letters and feedback.
std::vector<std::string> titles_in_heading(const std::string& heading, GradebookFormat format) {
    const SuffixedHeading parts(heading);
    const std::string suffix = without_case(parts.suffix);
    if (format == GradebookFormat::canvas && parts.numbered()) {
        return {folded_words(parts.title)};
    }
    if (format == GradebookFormat::moodle &&
        (suffix == "real" || suffix == "punktwert" || suffix == "brut")) {
        const std::size_t colon = parts.title.find(':');
        return {folded_words(parts.title),
                folded_words(parts.title.substr(colon == std::string::npos ? 0 : colon))};
    }
    return {folded_words(heading)};
}

/// With the lesson's id, or failing that its place, where another lesson has the same title.
std::string distinct_title(std::span<const GradebookColumn> columns, std::size_t index) {
    const GradebookColumn& column = columns[index];
    const std::string key = folded_words(column.title);
    const auto same_title = [&](const GradebookColumn& other) { return folded_words(other.title) == key; };
    if (std::ranges::count_if(columns, same_title) == 1) {
        return on_one_line(column.title);
    }
    const bool own_id =
        !column.id.empty() && std::ranges::count(columns, column.id, &GradebookColumn::id) == 1;
    return fmt::format("{} [{}]", on_one_line(column.title), own_id ? column.id : std::to_string(index + 1));
}

std::optional<std::size_t> assignment_titled(const Roster& roster, const std::string& title,
                                             GradebookFormat format) {
    const std::string key = folded_words(title);
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < roster.assignments.size() && !key.empty(); ++index) {
        const std::string& heading = roster.assignments[index].heading;
        if (std::ranges::count(titles_in_heading(heading, format), key) == 0) {
            continue;
        }
        if (found) {
            throw GradebookError(fmt::format(
                R"({}: the columns "{}" and "{}" both fit the lesson "{}". Delete the wrong one from the roster.)",
                roster.file, roster.assignments[*found].heading, heading, title));
        }
        found = index;
    }
    return found;
}

/// Canvas would take the end of "Part (2)" for the id of an assignment.
std::string new_heading(const std::string& title, GradebookFormat format) {
    const SuffixedHeading parts(title);
    return format == GradebookFormat::canvas && parts.numbered() ? parts.title + " [" + parts.suffix + "]"
                                                                 : title;
}

void note_other_marks_possible(const RosterAssignment& assignment, double possible,
                               std::vector<std::string>& notes) {
    std::string figures = assignment.possible;
    std::ranges::replace(figures, ',', '.');
    double theirs = possible;
    std::from_chars(figures.data(), figures.data() + figures.size(), theirs);
    if (std::abs(theirs - possible) > same_marks_possible) {
        notes.push_back(
            fmt::format("\"{}\" is out of {} in the roster, but these marks are out of {:g}. Change its "
                        "points before importing.",
                        assignment.heading, assignment.possible, possible));
    }
}

/// Canvas passes over a heading that has the name of one of its totals anywhere in it.
void note_headings_like_totals(const std::string& heading, std::vector<std::string>& notes) {
    for (const char* total : {"Current Score", "Current Points", "Current Grade", "Final Score",
                              "Final Points", "Final Grade", "Override Score", "Override Grade"}) {
        if (heading.find(total) != std::string::npos) {
            notes.push_back(fmt::format(
                R"(Canvas will skip "{}", because it has "{}" in it. Rename that column.)", heading, total));
        }
    }
}

} // namespace

std::vector<LessonHeading> lesson_headings(std::span<const GradebookColumn> columns, GradebookFormat format,
                                           const Roster* roster, std::vector<std::string>& notes) {
    std::vector<LessonHeading> headings;
    const bool imported = roster != nullptr && format != GradebookFormat::plain;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::string title = distinct_title(columns, index);
        headings.push_back({new_heading(title, format),
                            imported ? assignment_titled(*roster, title, format) : std::nullopt});
    }
    std::string added;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        LessonHeading& heading = headings[index];
        if (imported && !heading.assignment) {
            const std::optional<std::size_t> by_id = assignment_titled(*roster, columns[index].id, format);
            if (std::ranges::count(headings, by_id, &LessonHeading::assignment) == 0) {
                heading.assignment = by_id;
            }
        }
        if (imported && heading.assignment) {
            heading.text = roster->assignments[*heading.assignment].heading;
            note_other_marks_possible(roster->assignments[*heading.assignment], columns[index].possible,
                                      notes);
        } else {
            added += fmt::format("{}\"{}\"", added.empty() ? "" : ", ", heading.text);
        }
        if (format == GradebookFormat::canvas) {
            note_headings_like_totals(heading.text, notes);
        }
    }
    if (imported && !added.empty()) {
        notes.push_back(
            fmt::format("The roster has no column for {}. Choose \"{}\" for each when importing.", added,
                        format == GradebookFormat::canvas ? "A new assignment" : "New grade item"));
    }
    return headings;
}

} // namespace weightroom::progress
