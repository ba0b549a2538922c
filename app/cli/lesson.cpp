#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/course.h"
#include "app/paths.h"
#include "app/store_in_use.h"
#include "app/viewport/headless.h"
#include "app/viewport/photographer.h"
#include "engine/io/text_file.h"
#include "exercises/script.h"

namespace weightroom::cli {
namespace {

namespace fs = std::filesystem;

struct LessonRequest {
    std::string id;
    std::optional<fs::path> pack;
    Seed seed = 0;
    std::optional<fs::path> model;
    fs::path actions;
    std::optional<std::string> learner;
};

/// What came of one line of an Actions file.
struct Played {
    int line = 0;
    std::string_view name;
    Tone tone = Tone::plain;
    std::string reply;
};

Opening opening_for(const LessonRequest& request, Task& task) {
    return fresh_opening(find_lesson(packs_in(request.pack), request.id), request.seed, request.model, task);
}

Status run_list(const LessonRequest& request, const GlobalFlags& globals) {
    Json lessons = Json::array();
    for (const Pack& pack : packs_in(request.pack)) {
        if (!globals.json) {
            print_line(fmt::format("{} ({} {})", pack.title, pack.id, pack.version));
        }
        for (const auto& lesson : pack.lessons) {
            lessons.push_back({{"id", lesson->id},
                               {"title", lesson->title},
                               {"pack", lesson->pack},
                               {"needs_model", lesson->needs_model()},
                               {"minutes", lesson->minutes},
                               {"variants", lesson->variants.size()}});
            if (!globals.json) {
                print_line(fmt::format("  {:<18} {}, {} min{}", lesson->id, lesson->title, lesson->minutes,
                                       lesson->needs_model() ? " (needs --model)" : ""));
            }
        }
    }
    if (globals.json) {
        print_json({{"lessons", lessons}});
    }
    return Status::done;
}

Status run_solution(const LessonRequest& request, const GlobalFlags& globals) {
    Task task;
    const Attempt fresh = opening_for(request, task).attempt;
    Json actions = Json::array();
    for (const std::string& text : script_texts(fresh, solution_of(fresh, task))) {
        if (globals.json) {
            actions.push_back(Json::parse(text));
        } else {
            print_line(text);
        }
    }
    if (globals.json) {
        print_json({{"actions", actions}});
    }
    return Status::done;
}

/// The line of each Action that `parse_actions` finds.
std::vector<int> action_lines(std::string_view script) {
    std::vector<int> numbers;
    int number = 0;
    for (const std::string_view line : lines_of(script)) {
        ++number;
        if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

/// An Action that the engine cannot carry out on this model is refused, like one that the lesson does not
/// allow.
Decision decide_or_refuse(const Attempt& attempt, const Action& action, Task& task) {
    try {
        return decide(attempt, action, task);
    } catch (const InputError& error) {
        return {action, attempt, {.tone = Tone::refused, .reply = error.what()}};
    }
}

void report(const Played& played, const LessonRequest& request, const GlobalFlags& globals) {
    const bool refused = played.tone == Tone::refused;
    if (!globals.json) {
        print_line(fmt::format("{:>4}  {}{}{}{}", played.line, played.name, refused ? " was refused" : "",
                               played.reply.empty() ? "" : ": ", played.reply));
        std::fflush(stdout); // A line says that its Action is stored, so a pipe should not hold it back.
    } else if (refused) {
        warn(fmt::format("{}, line {}: \"{}\" was refused. {}", request.actions.string(), played.line,
                         played.name, played.reply));
    }
}

void print_verdict_json(const Attempt& attempt, const std::vector<Played>& log) {
    Json verdict{{"complete", attempt.complete()},
                 {"criteria", Json::object()},
                 {"with_help", attempt.with_help()},
                 {"gates", Json::object()},
                 {"actions", Json::array()}};
    for (const Criterion criterion : attempt.lesson().criteria) {
        verdict["criteria"][std::string(name_of(criterion))] = attempt.met(criterion);
    }
    for (const Gate& gate : attempt.record().gates) {
        verdict["gates"][std::string(name_of(gate.kind))] = gate.holds;
    }
    for (const Played& played : log) {
        verdict["actions"].push_back({{"line", played.line},
                                      {"do", played.name},
                                      {"outcome", name_of(played.tone)},
                                      {"reply", played.reply}});
    }
    print_json(verdict);
}

void print_verdict(const Attempt& attempt) {
    print_line(fmt::format("{}: {}{}", attempt.lesson().title,
                           attempt.complete() ? "complete" : "not complete",
                           attempt.with_help() ? ", with help" : ""));
    for (const Criterion criterion : attempt.lesson().criteria) {
        print_line(attempt.met(criterion)
                       ? fmt::format("  [x] {}", name_of(criterion))
                       : fmt::format("  [ ] {}: {}", name_of(criterion), meaning_of(criterion)));
    }
    for (const Gate& gate : attempt.record().gates) {
        // As on the screen, the gates would give the answer away any earlier.
        if (!gate.holds && attempt.done(Step::spot)) {
            print_line(fmt::format("  Open gate, {}: {}", name_of(gate.kind), gate.detail));
        }
    }
}

Status run_lesson(const LessonRequest& request, const GlobalFlags& globals) {
    // Whatever can be wrong with the input or the machine is found before the store is touched.
    Task task;
    const std::string script = read_text_file(request.actions);
    Opening opening = opening_for(request, task);
    const std::vector<Action> actions = parse_script(opening.attempt, script, request.actions.string());
    if (std::ranges::any_of(
            actions, [](const Action& one) { return std::holds_alternative<action::Screenshot>(one); })) {
        const HeadlessContext can_draw;
    }

    require_sound_store(store_or_default(globals.db));
    const auto course = open_course(
        {.store = globals.db, .pack = request.pack, .learner = request.learner, .scripted = true});
    const auto session = course->open(std::move(opening));
    const Photographer photographer = headless_photographer();
    const std::vector<int> lines = action_lines(script);
    std::vector<Played> log;
    for (const Action& action : actions) {
        Decision decision = decide_or_refuse(session->attempt(), action, task);
        log.push_back({lines.at(log.size()), name_of(action), decision.outcome.tone, decision.outcome.reply});
        session->commit(std::move(decision), photographer);
        report(log.back(), request, globals);
    }
    progress::back_up(course->store(), command_backup_slack);
    if (actions.empty()) {
        warn(request.actions.string() + " holds no Actions.");
    }
    if (globals.json) {
        print_verdict_json(session->attempt(), log);
    } else {
        print_verdict(session->attempt());
    }
    return Status::done;
}

} // namespace

Command lesson_command() {
    const auto request = std::make_shared<LessonRequest>();
    const Flag id{"ID", "", "The lesson, as `lesson list` names it, or PACK/ID", store_text(request->id),
                  Presence::required};
    const Flag pack = pack_flag(request->pack);
    const Flag seed{"--seed", "N", "Chooses the variant (default 0)",
                    store_integer(request->seed, 0, std::numeric_limits<Seed>::max())};
    const Flag model{"--model", "FILE", "Your model, for a lesson that needs one",
                     store_text(request->model)};
    const Flag actions{"--actions", "FILE", "One JSON Action a line", store_text(request->actions),
                       Presence::required};
    const Flag learner{"--learner", "NAME", "Whose attempt this is", store_text(request->learner)};
    return {.name = "lesson",
            .help = "List the lessons, print a solution, or run one from a script",
            .subcommands = {{"list", "List the lessons", {pack}, running(request, run_list)},
                            {"solution",
                             "Print Actions that complete a lesson, one a line",
                             {id, pack, seed, model},
                             running(request, run_solution)},
                            {"run",
                             "Judge and store a fresh attempt from a file of Actions",
                             {id, actions, pack, seed, model, learner},
                             running(request, run_lesson)}}};
}

} // namespace weightroom::cli
