#include <fmt/core.h>

#include <algorithm>

#include "app/class_report.h"
#include "app/cli/commands.h"
#include "app/cli/grade_output.h"
#include "app/course.h"
#include "app/paths.h"
#include "engine/io/file.h"
#include "engine/platform/disk.h"
#include "engine/platform/host.h"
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
                throw InputError(
                    fmt::format("{} is a second copy of the pack \"{}\". Name only the one to grade by.",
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
        : request.roster && fs::equivalent(file, *request.roster, unknown)
            ? "it is the roster. Give another name"
        : fs::is_directory(file, unknown)    ? "it is a folder. Give another name"
        : !fs::is_directory(folder, unknown) ? "its folder is not there. Make it, or choose another"
        : !can_write_in(folder)              ? "its folder is read-only. Choose another"
                                             : "";
    if (!why.empty()) {
        throw InputError(fmt::format("{} cannot be written: {}.", file.string(), why));
    }
}

/// On a terminal, one line that counts up. In a log, a line for each tenth.
void show_grading(std::size_t done, std::size_t of) {
    if (has_terminal()) {
        fmt::print(stderr, "\rJudged {} of {}{}", done, of, done == of ? "\n" : "");
    } else if (10 * done / of > 10 * (done - 1) / of) {
        fmt::print(stderr, "Judged {} of {}\n", done, of);
    }
}

void require_students(const GradedClass& graded, const GradeRequest& request) {
    if (!graded.students.empty()) {
        return;
    }
    std::string text =
        graded.damaged.empty()
            ? fmt::format("There is no .weightroom file in {}. Name the hand-ins, or their folder or zip.",
                          request.hand_ins.front().string())
            : "No hand-in could be read.";
    for (const UnreadHandIn& file : graded.damaged) {
        text += " " + file.cause;
    }
    throw InputError(text);
}

/// Where the instructor's own marks are. Grading makes no store where there is none.
fs::path instructors_store(const GlobalFlags& globals, const ScratchFolder& scratch) {
    const fs::path file = store_or_default(globals.db);
    std::error_code unknown;
    return fs::exists(file, unknown) ? file : scratch.path() / "empty.db";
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
        request.roster
            ? std::optional(progress::read_roster(read_file(*request.roster), request.roster->string()))
            : std::nullopt;
    const progress::Roster* roster = read ? &*read : nullptr;
    const std::vector<Pack> packs = packs_to_grade_by(request);
    const ScratchFolder scratch;
    progress::Store store(instructors_store(globals, scratch));

    Task task;
    GradedClass graded = grade_hand_ins(request.hand_ins, packs, task, show_grading);
    require_students(graded, request);
    const MarkedClass marked(std::make_shared<const GradedClass>(std::move(graded)), store);
    const progress::GradebookFile book =
        progress::write_gradebook(marked.gradebook(), request.format, roster);
    if (request.report) {
        replace_file(*request.report, class_report_page(marked, roster, progress::now()));
    }
    replace_file(request.output, book.bytes);
    for (const UnreadHandIn& file : marked.graded().damaged) {
        warn(file.cause);
    }
    (globals.json ? print_grades_json : print_grades)(marked, book, {request.output, request.report});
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
    return {
        .name = "grade",
        .help = "Judge a class's hand-ins again, and write its gradebook",
        .flags = {{"HANDIN", "", "A .weightroom file, or a folder or a zip of them",
                   add_to(request->hand_ins), Presence::repeated},
                  {"-o,--output", "FILE", "The gradebook to write: .csv", store_text(request->output),
                   Presence::required},
                  {"--roster", "CSV", "The class, as Canvas or Moodle exports its gradebook",
                   store_text(request->roster)},
                  {"--format", "NAME", "plain (the default), canvas or moodle", take_format},
                  {"--report", "FILE", "Also write the class as one web page: .html",
                   store_text(request->report)},
                  {"--pack", "DIR|ZIP", "Your copy of a pack, in place of the built-in and installed ones",
                   add_to(request->packs), Presence::repeated}},
        .run = running(request, run_grade)};
}

} // namespace weightroom::cli
