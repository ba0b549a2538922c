#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/installed_packs.h"
#include "app/paths.h"
#include "engine/platform/host.h"
#include "exercises/pack_check.h"
#include "exercises/pack_new.h"
#include "exercises/pack_zip.h"

namespace weightroom::cli {
namespace {

struct PackRequest {
    std::filesystem::path source;
    std::filesystem::path output;
    std::string id;
    bool student = false;
};

Status say_of_pack(const std::string& words, const Json& document, const GlobalFlags& globals) {
    globals.json ? print_json(document) : print_line(words);
    return Status::done;
}

Status run_pack_new(const PackRequest& request, const GlobalFlags& globals) {
    new_pack(request.source);
    const std::string folder = request.source.string();
    return say_of_pack(
        fmt::format("Made a pack with one lesson in {}. Its pack.toml says what to do next.", folder),
        {{"folder", folder}, {"id", read_pack(request.source).id}}, globals);
}

void print_pack_report_json(const PackReport& report) {
    Json document{{"passes", report.passes()},
                  {"id", report.id},
                  {"version", report.version},
                  {"problems", Json::array()},
                  {"variants", Json::array()}};
    for (const PackProblem& problem : report.problems) {
        document["problems"].push_back({{"file", problem.file.string()},
                                        {"line", problem.line},
                                        {"severity", name_of(problem.level)},
                                        {"message", problem.message}});
    }
    for (const VariantProof& proof : report.proofs) {
        document["variants"].push_back({{"lesson", proof.lesson},
                                        {"seed", proof.seed},
                                        {"starts_unsolved", proof.starts_unsolved},
                                        {"fault_shows", proof.fault_shows},
                                        {"solution_passes", proof.solution_passes},
                                        {"cheats_failed", proof.cheats_failed}});
    }
    print_json(document);
}

std::string proof_in_words(const VariantProof& proof) {
    std::string words;
    const auto add = [&](bool shown, const std::string& what) {
        words += shown ? (words.empty() ? "" : ", ") + what : "";
    };
    add(proof.starts_unsolved, "starts unsolved");
    add(proof.fault_shows, "its fault shows");
    add(proof.solution_passes, "its solution passes");
    add(!proof.cheats_failed.empty(), counted(proof.cheats_failed.size(), "cheat fails", "cheats fail"));
    return fmt::format("{}, seed {}: {}", proof.lesson, proof.seed,
                       words.empty() ? "nothing is proved" : words);
}

PackReport checked_with_progress(const PackRequest& request) {
    Task task;
    auto report = std::async(std::launch::async, [&] {
        return request.id.empty() ? check_pack(request.source, task)
                                  : check_lesson(request.source, request.id, task);
    });
    if (has_terminal()) {
        while (report.wait_for(std::chrono::milliseconds(250)) != std::future_status::ready) {
            fmt::print(stderr, "\rPlaying the lessons: {:3.0f}%", 100 * task.share());
        }
        fmt::print(stderr, "\r\x1B[K");
    }
    return report.get();
}

Status run_pack_check(const PackRequest& request, const GlobalFlags& globals) {
    const PackReport report = checked_with_progress(request);
    if (globals.json) {
        print_pack_report_json(report);
    } else {
        for (const VariantProof& proof : report.proofs) {
            print_line(proof_in_words(proof));
        }
        for (const PackProblem& problem : report.problems) {
            print_line(fmt::format("{}: {}", name_of(problem.level), problem.text()));
        }
        print_line(fmt::format("{} {}: {}, {}, {}.", request.source.string(),
                               report.passes() ? "passes" : "fails",
                               counted(report.count(PackProblem::Level::error), "error", "errors"),
                               counted(report.count(PackProblem::Level::warning), "warning", "warnings"),
                               counted(report.count(PackProblem::Level::note), "note", "notes")));
    }
    return report.passes() ? Status::done : Status::check_failed;
}

Status run_pack_zip(const PackRequest& request, const GlobalFlags& globals) {
    zip_pack(request.source, request.output, request.student);
    if (request.student) {
        const Pack pack = open_pack(request.source);
        for (const auto& lesson : pack.lessons) {
            if (!lesson->needs_model() && lesson->random_faults == 0 &&
                std::ranges::none_of(lesson->variants, &Variant::example)) {
                warn(fmt::format(R"(students get no worked example in "{}". For one, add a [[variant]] with )"
                                 "example = true and a solution.",
                                 lesson->id));
            }
        }
    }
    return say_of_pack(fmt::format("Wrote {}, {}.", request.output.string(),
                                   request.student ? "without the graded variants' solutions"
                                                   : "with all its solutions. For students, add --student"),
                       {{"output", request.output.string()}, {"student", request.student}}, globals);
}

Json pack_json(const Pack& pack, bool built_in) {
    return {{"id", pack.id},           {"title", pack.title},
            {"version", pack.version}, {"lessons", pack.lessons.size()},
            {"built_in", built_in},    {"folder", pack.folder.string()}};
}

Status run_pack_install(const PackRequest& request, const GlobalFlags& globals) {
    const Installation installation = install_pack(request.source);
    Json document = pack_json(installation.pack, false);
    document["replaced"] = installation.replaced ? Json(*installation.replaced) : Json();
    return say_of_pack(installation_in_words(installation), document, globals);
}

Status run_pack_list(const PackRequest& /*request*/, const GlobalFlags& globals) {
    Json document{{"packs", Json::array()}, {"damaged", Json::array()}};
    const auto list = [&](const std::vector<Pack>& packs, bool built_in) {
        for (const Pack& pack : packs) {
            document["packs"].push_back(pack_json(pack, built_in));
            if (!globals.json) {
                print_line(fmt::format("{:<18} {} {}, {}{}", pack.id, pack.title, pack.version,
                                       counted(pack.lessons.size(), "lesson", "lessons"),
                                       built_in ? " (built in)" : ""));
            }
        }
    };
    const InstalledPacks installed = installed_packs();
    list(read_packs(lessons_folder()), true);
    list(installed.packs, false);
    for (const DamagedPack& pack : installed.damaged) {
        document["damaged"].push_back({{"id", pack.id}, {"trouble", pack.trouble}});
        if (!globals.json) {
            print_line(fmt::format("{:<18} damaged: {}", pack.id, pack.trouble));
        }
    }
    if (globals.json) {
        print_json(document);
    }
    return Status::done;
}

Status run_pack_remove(const PackRequest& request, const GlobalFlags& globals) {
    remove_pack(request.id);
    return say_of_pack(fmt::format("Removed {}. {}", request.id, work_outlasts_packs),
                       {{"removed", request.id}}, globals);
}

} // namespace

Command pack_command() {
    const auto request = std::make_shared<PackRequest>();
    const Flag folder{"DIR", "", "The pack's folder", store_text(request->source), Presence::required};
    const Flag source{"PACK", "", "The pack's folder or zip", store_text(request->source),
                      Presence::required};
    const Flag lesson{"--lesson", "ID", "Check this lesson alone", store_text(request->id)};
    const Flag output{"-o,--output", "OUT.zip", "The zip to write", store_text(request->output),
                      Presence::required};
    const Flag student{"--student", "", "Leave out the graded variants' solutions",
                       store_true(request->student)};
    const Flag id{"ID", "", "The pack, as `pack list` names it", store_text(request->id), Presence::required};
    return {
        .name = "pack",
        .help = "Make, check, zip and install packs of lessons",
        .subcommands = {
            {"new", "Write a small pack to start from", {folder}, running(request, run_pack_new)},
            {"check",
             "List every problem, and prove each lesson",
             {source, lesson},
             running(request, run_pack_check)},
            {"zip", "Write a pack as one file", {folder, output, student}, running(request, run_pack_zip)},
            {"install", "Install a pack, or update it", {source}, running(request, run_pack_install)},
            {"list", "List the built-in and the installed packs", {}, running(request, run_pack_list)},
            {"remove",
             "Remove an installed pack. Nobody's work is lost",
             {id},
             running(request, run_pack_remove)}}};
}

} // namespace weightroom::cli
