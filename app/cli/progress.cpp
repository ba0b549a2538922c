#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/paths.h"
#include "app/portfolio.h"
#include "app/session.h"
#include "engine/io/file.h"

namespace weightroom::cli {
namespace {

using progress::AttemptSummary;

Json json_of(const AttemptSummary& attempt) {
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

void print_text(const AttemptSummary& attempt) {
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
    const std::filesystem::path file = globals.db ? *globals.db : default_store();
    const std::vector<AttemptSummary> attempts = attempts_in(file, learner);
    if (globals.json) {
        Json list = Json::array();
        std::transform(attempts.begin(), attempts.end(), std::back_inserter(list), json_of);
        print_json({{"attempts", list}});
    } else if (attempts.empty()) {
        print_line(fmt::format("No attempts yet in {}.", file.string()));
    } else {
        std::ranges::for_each(attempts, print_text);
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

Status run_export(const std::filesystem::path& output, const std::optional<std::string>& learner,
                  const GlobalFlags& globals) {
    if (lower_case_extension(output) != ".html") {
        throw InputError(
            fmt::format("{} cannot be written: a portfolio is a web page. Give a name that ends in .html.",
                        output.string()));
    }
    const std::filesystem::path store = globals.db ? *globals.db : default_store();
    if (is_missing(store)) {
        throw InputError(no_work_in(store));
    }
    const std::unique_ptr<Course> course = open_course({.store = store, .learner = learner});
    const std::string name = learner_to_export(*course, learner.has_value(), store);
    export_portfolio(*course, name, output);
    if (globals.json) {
        print_json({{"output", output.string()}, {"learner", name}});
    } else {
        print_line(fmt::format("Wrote the portfolio of {} to {}.", name, output.string()));
    }
    return Status::done;
}

} // namespace

Command progress_command() {
    const auto learner = std::make_shared<std::optional<std::string>>();
    const auto output = std::make_shared<std::filesystem::path>();
    return {
        .name = "progress",
        .help = "Look at saved work, or export it",
        .subcommands = {
            {"show",
             "List the attempts in the store, oldest first",
             {{"--learner", "NAME", "Only this learner's; by default everyone's", store_text(*learner)}},
             [learner](const GlobalFlags& globals) { return run_show(*learner, globals); }},
            {"export",
             "Write a learner's portfolio as one web page",
             {{"-o,--output", "FILE", "The page to write: .html", store_text(*output), Presence::required},
              {"--learner", "NAME", "Whose; by default the store's only learner", store_text(*learner)}},
             [learner, output](const GlobalFlags& globals) {
                 return run_export(*output, *learner, globals);
             }}}};
}

} // namespace weightroom::cli
