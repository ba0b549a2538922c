#include "app/cli/grade_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/output.h"
#include "engine/text.h"

namespace weightroom::cli {
namespace {

Json criteria_json(const Lesson& lesson, const std::vector<Criterion>& met) {
    Json criteria = Json::object();
    for (const Criterion criterion : lesson.criteria) {
        criteria[std::string(name_of(criterion))] = std::ranges::count(met, criterion) > 0;
    }
    return criteria;
}

Json graded_attempt_json(const GradedAttempt& attempt, const Lesson& lesson, bool counts) {
    Json json{{"counts", counts},
              {"mark", attempt.gradable ? Json(attempt.mark) : Json()},
              {"complete", attempt.judged.complete},
              {"criteria", criteria_json(lesson, attempt.judged.met)},
              {"stored_criteria", criteria_json(lesson, attempt.stored)},
              {"hints", attempt.judged.hints},
              {"with_help", attempt.judged.with_help},
              {"seed", attempt.header.seed},
              {"started", progress::iso_text(attempt.header.started)},
              {"actions", attempt.actions},
              {"file", attempt.place.title()},
              {"reflections", Json::array()},
              {"flags", Json::array()}};
    for (const progress::Reflection& reflection : attempt.reflections) {
        json["reflections"].push_back(reflection.answer);
    }
    for (const GradeFlag& flag : attempt.flags) {
        json["flags"].push_back(
            {{"kind", name_of(flag.kind)}, {"casts_doubt", casts_doubt(flag.kind)}, {"detail", flag.detail}});
    }
    return json;
}

Json graded_student_json(const MarkedClass& marked, std::size_t index) {
    const GradedStudent& student = marked.graded().students[index];
    Json json{{"name", student.who.name},     {"student_id", student.who.student_id},
              {"email", student.who.email},   {"files", Json::array()},
              {"total", marked.total(index)}, {"notes", student.notes},
              {"lessons", Json::array()}};
    for (const HandInPlace& file : student.files) {
        json["files"].push_back(file.title());
    }
    for (std::size_t column = 0; column < student.lessons.size(); ++column) {
        const Lesson& lesson = *marked.graded().lessons[column];
        const GradedLesson& work = student.lessons[column];
        const FinalMark final = marked.final_mark(index, column);
        Json attempts = Json::array();
        for (const GradedAttempt& attempt : work.attempts) {
            attempts.push_back(graded_attempt_json(attempt, lesson, &attempt == work.counted()));
        }
        json["lessons"].push_back({{"lesson", lesson.id},
                                   {"pack", lesson.pack},
                                   {"mark", final.mark ? Json(*final.mark) : Json()},
                                   {"by_hand", final.by_hand},
                                   {"attempts", std::move(attempts)}});
    }
    return json;
}

void print_listed(std::string_view heading, const std::vector<std::string>& lines) {
    if (!lines.empty()) {
        print_line(fmt::format("{}:", heading));
    }
    for (const std::string& line : lines) {
        print_line("  " + line);
    }
}

} // namespace

void print_grades(const MarkedClass& marked, const progress::GradebookFile& book,
                  const GradeOutputs& written) {
    const GradedClass& graded = marked.graded();
    std::vector<std::string> doubts;
    std::vector<std::string> notes;
    for (std::size_t index = 0; index < graded.students.size(); ++index) {
        const GradedStudent& student = graded.students[index];
        for (std::size_t column = 0; column < student.lessons.size(); ++column) {
            const std::string whose = fmt::format("{}, {}", student.who.name, graded.lessons[column]->id);
            int number = 0;
            for (const GradedAttempt& attempt : student.lessons[column].attempts) {
                ++number;
                for (const GradeFlag& flag : attempt.flags) {
                    (casts_doubt(flag.kind) ? doubts : notes)
                        .push_back(fmt::format("{}, attempt {}: {}. {}", whose, number, title_of(flag.kind),
                                               flag.detail));
                }
            }
            if (marked.final_mark(index, column).outdated) {
                notes.push_back(whose +
                                ": The work has changed since you marked it by hand. Your mark stands.");
            }
        }
        for (const std::string& note : student.notes) {
            notes.push_back(fmt::format("{} ({}): {}", student.who.name, student.files.back().title(), note));
        }
    }
    notes.insert(notes.end(), book.notes.begin(), book.notes.end());
    print_listed("Flagged", doubts);
    print_listed("Missing, and left blank", book.missing);
    print_listed("Unmatched", book.unmatched);
    print_listed("Ambiguous", book.ambiguous);
    print_listed("Not hand-ins, and passed over", graded.passed_over);
    print_listed("Notes", notes);
    print_line(fmt::format(
        "Graded {} from {}{}. Wrote {}{}.", counted(graded.hand_ins, "hand-in", "hand-ins"),
        counted(graded.students.size(), "student", "students"),
        graded.damaged.empty() ? "" : fmt::format("; {} could not be read", graded.damaged.size()),
        written.gradebook.string(), written.report ? " and " + written.report->string() : ""));
}

void print_grades_json(const MarkedClass& marked, const progress::GradebookFile& book,
                       const GradeOutputs& written) {
    const GradedClass& graded = marked.graded();
    Json json{{"output", written.gradebook.string()},
              {"report", written.report ? Json(written.report->string()) : Json()},
              {"hand_ins", graded.hand_ins},
              {"lessons", Json::array()},
              {"students", Json::array()},
              {"damaged", Json::array()},
              {"passed_over", graded.passed_over},
              {"missing", book.missing},
              {"unmatched", book.unmatched},
              {"ambiguous", book.ambiguous},
              {"notes", book.notes}};
    for (const auto& lesson : graded.lessons) {
        json["lessons"].push_back(
            {{"id", lesson->id}, {"pack", lesson->pack}, {"title", lesson->title}, {"marks", lesson->marks}});
    }
    for (std::size_t index = 0; index < graded.students.size(); ++index) {
        json["students"].push_back(graded_student_json(marked, index));
    }
    for (const UnreadHandIn& file : graded.damaged) {
        json["damaged"].push_back({{"file", file.file}, {"cause", file.cause}});
    }
    print_json(json);
}

} // namespace weightroom::cli
