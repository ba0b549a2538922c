#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/class_report.h"
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/paths.h"
#include "app/session.h"
#include "engine/io/file.h"
#include "engine/system.h"
#include "exercises/pack_zip.h"

namespace weightroom::cli {
namespace {

namespace fs = std::filesystem;

struct GradeRequest {
    std::vector<fs::path> hand_ins;
    fs::path output;
    std::optional<fs::path> roster;
    progress::GradebookFormat format = progress::GradebookFormat::plain;
    std::optional<fs::path> report;
    std::vector<fs::path> packs;
};

std::vector<Pack> packs_to_grade_by(const GradeRequest& request) {
    if (request.packs.empty()) {
        return packs_in(std::nullopt);
    }
    std::vector<Pack> packs;
    for (const fs::path& source : request.packs) {
        for (Pack& pack : looks_like_pack(source) ? std::vector{open_pack(source)} : packs_in(source)) {
            if (std::ranges::count(packs, pack.id, &Pack::id) > 0) {
                throw InputError(fmt::format("{} is a second copy of the pack \"{}\". Name only the one to grade by.",
                                             source.string(), pack.id));
            }
            packs.push_back(std::move(pack));
        }
    }
    return packs;
}

/// Grading takes a while, so what would stop the writing is found first.
void check_grade_output(const fs::path& file, std::string_view extension, const GradeRequest& request) {
    std::error_code unknown;
    const fs::path folder = fs::absolute(file, unknown).parent_path();
    const std::string why =
        lower_case_extension(file) != extension ? fmt::format("give a name that ends in {}", extension)
        : request.roster && fs::equivalent(file, *request.roster, unknown) ? "it is the roster. Give another name"
        : fs::is_directory(file, unknown)       ? "it is a folder. Give another name"
        : !fs::is_directory(folder, unknown)    ? "its folder is not there. Make it, or choose another"
        : access(folder.c_str(), W_OK) != 0     ? "its folder is read-only. Choose another"
                                                : "";
    if (!why.empty()) {
        throw InputError(fmt::format("{} cannot be written: {}.", file.string(), why));
    }
}

/// On a terminal, one line that counts up. In a log, a line for each tenth.
void show_grading(std::size_t done, std::size_t of) {
    if (isatty(STDERR_FILENO) != 0) {
        fmt::print(stderr, "\rJudged {} of {}{}", done, of, done == of ? "\n" : "");
    } else if (10 * done / of > 10 * (done - 1) / of) {
        fmt::print(stderr, "Judged {} of {}\n", done, of);
    }
}

void require_students(const GradedClass& graded, const GradeRequest& request) {
    if (!graded.students.empty()) {
        return;
    }
    std::string text = graded.damaged.empty()
                           ? fmt::format("There is no .weightroom file in {}. Name the hand-ins, or their folder or zip.",
                                         request.hand_ins.front().string())
                           : "No hand-in could be read.";
    for (const UnreadHandIn& file : graded.damaged) {
        text += " " + file.cause;
    }
    throw InputError(text);
}

/// Grading makes no store where there is none.
MarkedClass with_instructors_marks(GradedClass graded, const GlobalFlags& globals) {
    const fs::path file = globals.db ? *globals.db : default_store();
    const ScratchFolder scratch;
    std::error_code unknown;
    progress::Store store(fs::exists(file, unknown) ? file : scratch.path() / "empty.db");
    return {std::make_shared<const GradedClass>(std::move(graded)), store};
}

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

void print_grades_json(const MarkedClass& marked, const progress::GradebookFile& book,
                       const GradeRequest& request) {
    const GradedClass& graded = marked.graded();
    Json json{{"output", request.output.string()},
              {"report", request.report ? Json(request.report->string()) : Json()},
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

void print_listed(std::string_view heading, const std::vector<std::string>& lines) {
    if (!lines.empty()) {
        print_line(fmt::format("{}:", heading));
    }
    for (const std::string& line : lines) {
        print_line("  " + line);
    }
}

void print_grades(const MarkedClass& marked, const progress::GradebookFile& book, const GradeRequest& request) {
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
                        .push_back(fmt::format("{}, attempt {}: {}. {}", whose, number, title_of(flag.kind), flag.detail));
                }
            }
            if (marked.final_mark(index, column).outdated) {
                notes.push_back(whose + ": The work has changed since you marked it by hand. Your mark stands.");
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
    print_line(fmt::format("Graded {} from {}{}. Wrote {}{}.", counted(graded.hand_ins, "hand-in", "hand-ins"),
                           counted(graded.students.size(), "student", "students"),
                           graded.damaged.empty() ? "" : fmt::format("; {} could not be read", graded.damaged.size()),
                           request.output.string(), request.report ? " and " + request.report->string() : ""));
}

Status run_grade(const GradeRequest& request, const GlobalFlags& globals) {
    if (request.hand_ins.empty()) {
        throw InputError("There is nothing to grade. Name the hand-ins, or their folder or zip.");
    }
    check_grade_output(request.output, ".csv", request);
    if (request.report) {
        check_grade_output(*request.report, ".html", request);
    }
    const std::optional<progress::Roster> read =
        request.roster ? std::optional(progress::read_roster(read_file(*request.roster), request.roster->string()))
                       : std::nullopt;
    const progress::Roster* roster = read ? &*read : nullptr;
    const std::vector<Pack> packs = packs_to_grade_by(request);

    Task task;
    GradedClass graded = grade_hand_ins(request.hand_ins, packs, task, show_grading);
    require_students(graded, request);
    const MarkedClass marked = with_instructors_marks(std::move(graded), globals);
    const progress::GradebookFile book = progress::write_gradebook(marked.gradebook(), request.format, roster);
    if (request.report) {
        replace_file(*request.report, class_report_page(marked, roster, progress::now()));
    }
    replace_file(request.output, book.bytes);
    for (const UnreadHandIn& file : marked.graded().damaged) {
        warn(file.cause);
    }
    (globals.json ? print_grades_json : print_grades)(marked, book, request);
    return Status::done;
}

} // namespace

Command grade_command() {
    const auto request = std::make_shared<GradeRequest>();
    const auto add_to = [](std::vector<fs::path>& paths) {
        return [&paths](const std::string& path) { paths.emplace_back(path); };
    };
    const auto take_format = [request](const std::string& name) {
        try {
            request->format = progress::gradebook_format(name);
        } catch (const progress::GradebookError& error) {
            throw InputError(error.what());
        }
    };
    return {.name = "grade",
            .help = "Judge a class's hand-ins again, and write its gradebook",
            .flags = {{"HANDIN", "", "A .weightroom file, or a folder or a zip of them", add_to(request->hand_ins),
                       Presence::repeated},
                      {"-o,--output", "FILE", "The gradebook to write: .csv", store_text(request->output),
                       Presence::required},
                      {"--roster", "CSV", "The class, as Canvas or Moodle exports its gradebook",
                       store_text(request->roster)},
                      {"--format", "NAME", "plain (the default), canvas or moodle", take_format},
                      {"--report", "FILE", "Also write the class as one web page: .html", store_text(request->report)},
                      {"--pack", "DIR|ZIP", "Your copy of a pack, in place of the built-in and installed ones",
                       add_to(request->packs), Presence::repeated}},
            .run = [request](const GlobalFlags& globals) { return run_grade(*request, globals); }};
}

} // namespace weightroom::cli
