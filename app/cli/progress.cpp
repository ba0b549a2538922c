#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/course.h"
#include "app/hand_in_files.h"
#include "app/in_words.h"
#include "app/paths.h"
#include "app/portfolio.h"
#include "app/store_in_use.h"
#include "engine/io/file.h"
#include "progress/learners.h"

namespace weightroom::cli {
namespace {

using progress::AttemptSummary;

struct ProgressRequest {
    std::optional<std::string> learner;
    std::filesystem::path file;
    progress::Settings details; ///< The student id and the email, where they were given.
};

Json attempt_json(const AttemptSummary& attempt) {
    const progress::AttemptHeader& header = attempt.header;
    Json reflections = Json::array();
    for (const progress::Reflection& reflection : attempt.reflections) {
        reflections.push_back(reflection.answer);
    }
    Json met = Json::object();
    for (const auto& [criterion, time] : attempt.met) {
        met[criterion] = progress::iso_text(time);
    }
    return {
        {"lesson", header.lesson},
        {"complete", attempt.complete},
        {"screenshots", attempt.screenshots},
        {"reflections", reflections},
        {"id", attempt.position.attempt},
        {"learner", header.learner},
        {"seed", header.seed},
        {"pack", header.pack},
        {"pack_version", header.pack_version},
        {"judge_version", header.judge_version},
        {"scripted", header.scripted},
        {"model", header.model_name.empty() ? Json() : Json(header.model_name)},
        {"actions", attempt.position.actions},
        {"started", progress::iso_text(header.started)},
        {"updated", progress::iso_text(attempt.updated)},
        {"completed", attempt.first_complete ? Json(progress::iso_text(*attempt.first_complete)) : Json()},
        {"met", met}};
}

void print_attempt(const AttemptSummary& attempt) {
    const progress::AttemptHeader& header = attempt.header;
    print_line(fmt::format("{}. {}: {}{}{}, seed {}{}: {}", attempt.position.attempt, header.learner,
                           header.lesson, header.model_name.empty() ? "" : " on ", header.model_name,
                           header.seed, header.scripted ? ", scripted" : "",
                           attempt.complete ? "complete" : "not complete"));
    print_line(
        fmt::format("   Begun {}; {}, {}", progress::iso_text(header.started),
                    counted(static_cast<std::size_t>(attempt.position.actions), "Action", "Actions"),
                    counted(static_cast<std::size_t>(attempt.screenshots), "screenshot", "screenshots")));
    std::vector<std::pair<progress::Time, std::string>> in_order;
    in_order.reserve(attempt.met.size());
    for (const auto& [criterion, time] : attempt.met) {
        in_order.emplace_back(time, criterion);
    }
    std::ranges::sort(in_order);
    for (const auto& [time, criterion] : in_order) {
        print_line(fmt::format("   {:<10} {}", criterion, progress::iso_text(time)));
    }
    for (const progress::Reflection& reflection : attempt.reflections) {
        print_line(fmt::format("   \"{}\"", reflection.answer));
    }
}

/// Looking at a store that is not there yet does not make one.
bool is_missing(const std::filesystem::path& store) {
    std::error_code error;
    return !std::filesystem::exists(store, error) && !error;
}

std::string no_work_in(const std::filesystem::path& store) {
    return fmt::format(
        "There is no work in {} to export. Do a lesson first, or name another store with --db.",
        store.string());
}

std::vector<AttemptSummary> attempts_in(const std::filesystem::path& file,
                                        const std::optional<std::string>& learner) {
    if (is_missing(file)) {
        return {};
    }
    progress::Store store(file);
    const std::vector<std::string> names = store.learners();
    if (learner && std::ranges::find(names, *learner) == names.end()) {
        warn(fmt::format("{} has no learner \"{}\".{}", file.string(), *learner,
                         did_you_mean(*learner, std::vector<std::string_view>(names.begin(), names.end()))));
    }
    return store.attempts(learner);
}

Status run_show(const std::optional<std::string>& learner, const GlobalFlags& globals) {
    const std::filesystem::path file = store_or_default(globals.db);
    const std::vector<AttemptSummary> attempts = attempts_in(file, learner);
    if (globals.json) {
        Json list = Json::array();
        std::transform(attempts.begin(), attempts.end(), std::back_inserter(list), attempt_json);
        print_json({{"attempts", list}});
    } else if (attempts.empty()) {
        print_line(fmt::format("No attempts yet in {}.", file.string()));
    } else {
        std::ranges::for_each(attempts, print_attempt);
    }
    return Status::done;
}

/// The one that was named; or else the store's only one, or the one that `lesson run` would use.
std::string learner_to_export(Course& course, bool named, const std::filesystem::path& store) {
    const std::vector<std::string> names = using_store([&] { return course.store().learners(); });
    if (std::ranges::find(names, course.learner()) != names.end()) {
        return course.learner();
    }
    if (names.empty()) {
        throw InputError(no_work_in(store));
    }
    if (!named && names.size() == 1) {
        return names.front();
    }
    throw InputError(fmt::format(
        "{} has {}. Choose with --learner: {}.", store.string(),
        named ? fmt::format("no learner \"{}\"", course.learner()) : "several learners", some_of(names)));
}

void report_hand_in(const ProgressRequest& request, const std::string& name, progress::Settings settings,
                    std::size_t bytes, const GlobalFlags& globals) {
    const std::string& id = settings[progress::student_id_key];
    const std::string& email = settings[progress::email_key];
    if (globals.json) {
        print_json({{"output", request.file.string()},
                    {"learner", name},
                    {"student_id", id},
                    {"email", email},
                    {"bytes", bytes}});
        return;
    }
    print_line(
        fmt::format("Wrote the hand-in of {} to {} ({}).", name, request.file.string(), size_text(bytes)));
    if (id.empty() && email.empty()) {
        print_line(
            "It has only a name to go by. If your instructor needs more, add --student-id or --email.");
    }
}

Status run_export(const ProgressRequest& request, const GlobalFlags& globals) {
    const std::string extension = lower_case_extension(request.file);
    if (extension != ".html" && extension != progress::hand_in_extension) {
        throw InputError(fmt::format(
            "{} cannot be written: give a name that ends in .html for a portfolio, or in .weightroom "
            "for a hand-in.",
            request.file.string()));
    }
    const std::filesystem::path store = store_or_default(globals.db);
    if (is_missing(store)) {
        throw InputError(no_work_in(store));
    }
    const std::unique_ptr<Course> course = open_course({.store = store, .learner = request.learner});
    const std::string name = learner_to_export(*course, request.learner.has_value(), store);
    if (!request.details.empty()) {
        course->store().set_settings(name, request.details);
    }
    if (extension == progress::hand_in_extension) {
        Task task;
        const std::size_t bytes = export_hand_in(course->store(), name, request.file, task);
        report_hand_in(request, name, course->store().settings(name), bytes, globals);
        return Status::done;
    }
    export_portfolio(*course, name, request.file);
    if (globals.json) {
        print_json({{"output", request.file.string()}, {"learner", name}});
    } else {
        print_line(fmt::format("Wrote the portfolio of {} to {}.", name, request.file.string()));
    }
    return Status::done;
}

std::string learner_to_import(progress::Store& store, const progress::HandIn& hand_in,
                              const ProgressRequest& request) {
    if (!request.learner) {
        const progress::Recipient recipient = progress::recipient_of(store, hand_in);
        if (recipient.doubtful) {
            throw InputError(
                fmt::format("{0} is from {1}. Someone here has that name too, and nothing shows that they "
                            "are the same person, so nothing was imported. If they are, add --learner "
                            "\"{2}\". If not, give --learner another name.",
                            request.file.string(), hand_in.sender.name, recipient.learner));
        }
        return recipient.learner;
    }
    std::string name = progress::tidy_name(*request.learner);
    if (std::ranges::count(store.learners(), name) == 0) {
        if (const std::string why_not = progress::why_not_name(store, name); !why_not.empty()) {
            throw InputError("--learner: " + why_not);
        }
    }
    return name;
}

Status run_import(const ProgressRequest& request, const GlobalFlags& globals) {
    const progress::HandIn hand_in = read_hand_in({request.file}); // Before a store is made for it.
    require_sound_store(store_or_default(globals.db));
    progress::Store store(store_or_default(globals.db));
    const std::string name = learner_to_import(store, hand_in, request);
    const progress::ImportTally tally = progress::import_hand_in(store, hand_in, name);
    progress::back_up(store, command_backup_slack);
    if (globals.json) {
        print_json({{"learner", name},
                    {"added", tally.added},
                    {"continued", tally.continued},
                    {"branched", tally.branched},
                    {"reviews", tally.reviews},
                    {"drills", tally.drills}});
    } else {
        print_line(fmt::format("Imported {} for {}. {}", request.file.string(), name, import_text(tally)));
    }
    return Status::done;
}

void require_damaged(const std::filesystem::path& store) {
    try {
        progress::require_sound(store);
    } catch (const progress::StoreError& error) {
        if (error.cause() == progress::StoreError::Cause::damaged) {
            return;
        }
        throw;
    }
    throw InputError(store.string() +
                     (is_missing(store) ? " is not there. Name the damaged store with --db."
                                        : " is sound, and was left as it is. To look at one of its backups, "
                                          "copy that and name the copy with --db."));
}

Status run_restore(const GlobalFlags& globals) {
    const std::filesystem::path store = store_or_default(globals.db);
    require_damaged(store);
    const auto backup = progress::latest_sound_backup(store);
    const std::filesystem::path aside = progress::set_aside(store, backup);
    if (globals.json) {
        print_json({{"set_aside", aside.string()},
                    {"backup", backup ? Json(backup->file.string()) : Json()},
                    {"until", backup ? Json(progress::iso_text(backup->until)) : Json()}});
        return Status::done;
    }
    print_line(fmt::format("The damaged store is now {}.", aside.string()));
    print_line(
        backup ? fmt::format("Restored the work up to {}.", date_in_words(backup->until))
               : "It had no backup, so the next start makes a new store. A hand-in can be imported there.");
    return Status::done;
}

Take store_detail(progress::Settings& details, const char* key, std::string (*why_not)(std::string_view)) {
    return [&details, key, why_not](const std::string& text) {
        details[key] = progress::tidy_name(text);
        if (const std::string why = why_not(details[key]); !why.empty()) {
            throw InputError(why);
        }
    };
}

} // namespace

Command progress_command() {
    const auto request = std::make_shared<ProgressRequest>();
    const auto learner = [&](const char* help) {
        return Flag{"--learner", "NAME", help, store_text(request->learner)};
    };
    return {.name = "progress",
            .help = "Look at saved work, export it, import it, or restore it",
            .subcommands = {
                {"show",
                 "List the attempts in the store, oldest first",
                 {learner("Only this learner's; by default everyone's")},
                 [request](const GlobalFlags& globals) { return run_show(request->learner, globals); }},
                {"export",
                 "Write a learner's work as a hand-in, or their portfolio as one web page",
                 {{"-o,--output", "FILE", "The file to write: .weightroom or .html",
                   store_text(request->file), Presence::required},
                  learner("Whose; by default the learner that `lesson run` would use, or else the only one"),
                  {"--student-id", "ID", "For the hand-in; it is remembered",
                   store_detail(request->details, progress::student_id_key, progress::why_not_student_id)},
                  {"--email", "ADDRESS", "For the hand-in; it is remembered",
                   store_detail(request->details, progress::email_key, progress::why_not_email)}},
                 running(request, run_export)},
                {"import",
                 "Add a hand-in's work to the store",
                 {{"FILE", "", "A .weightroom file", store_text(request->file), Presence::required},
                  learner("Whose work it becomes; by default its sender's")},
                 running(request, run_import)},
                {"restore",
                 "Set a damaged store aside, and put its latest backup in its place",
                 {},
                 run_restore}}};
}

} // namespace weightroom::cli
