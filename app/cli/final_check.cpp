#include "engine/checks/final_check.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "app/cli/report.h"
#include "app/rig_summary.h"
#include "engine/checks/clip_takes.h"
#include "engine/io/file.h"
#include "engine/io/rigged.h"

namespace weightroom::cli {
namespace {

struct FinalCheckRequest {
    std::string input;
    int limit = default_limit;
    bool strict = false;
    SignOff sign_off;
    std::optional<std::filesystem::path> report;
};

Json final_json(const Skeleton& skeleton, std::span<const FinalResult> results) {
    Json items = Json::array();
    for (const FinalResult& result : results) {
        items.push_back({{"item", name_of(result.item)},
                         {"state", name_of(result.state)},
                         {"measured", name_of(result.measured)},
                         {"detail", result.detail},
                         {"question", question_of(result.item)},
                         {"joint", result.joint ? Json(skeleton[*result.joint].name) : Json()},
                         {"vertices", result.vertices}});
    }
    return {{"items", std::move(items)}};
}

void print_final(const FinalCheckRequest& request, std::span<const FinalResult> results) {
    print_line(request.input);
    for (const FinalResult& result : results) {
        print_line(
            fmt::format("  {:<16}{:<9}{}", title_of(result.item), name_of(result.measured), result.detail));
        if (result.state == CheckState::asks) {
            print_line(fmt::format("  {:<16}{:<9}{}", "", name_of(result.state), question_of(result.item)));
        }
    }
    if (request.report) {
        print_line(fmt::format("Wrote {}.", request.report->string()));
    }
}

Status run_final_check(const FinalCheckRequest& request, const GlobalFlags& globals) {
    if (request.report) {
        check_report_name(*request.report);
    }
    const Model model = open_input(request.input);
    Rig upright = upright_rig(model);
    Armature armature;
    Body body;
    Task task;
    naming_input(request.input, [&] {
        armature = file_armature(model);
        body = make_body(std::move(upright.mesh), armature.skeleton, task);
    });
    const BlendShapes shapes = file_shapes_and_drivers(model);
    const Takes takes = takes_of_clips(model, armature);
    const FinishedRig rig{body,  upright.weights,    armature,         shapes,
                          takes, model.clips.size(), request.sign_off, request.limit};
    const std::vector<FinalResult> results = final_check(rig, task);
    if (request.report) {
        replace_file(
            *request.report,
            rig_summary_html(std::filesystem::path(request.input).filename().string(), rig, results));
    }
    if (globals.json) {
        print_json(final_json(body.skeleton, results));
    } else {
        print_final(request, results);
    }
    warn_about(model, request.input);
    const bool fails = std::ranges::count(results, CheckState::fails, &FinalResult::state) > 0;
    return request.strict && fails ? Status::check_failed : Status::done;
}

} // namespace

Command final_check_command() {
    const auto request = std::make_shared<FinalCheckRequest>();
    return {
        "final-check",
        "Check a finished rig, and write its summary for the animator",
        {input_flag(request->input),
         {"--report", "OUT.html", "Also write the rig summary, as one page", store_text(request->report)},
         {"--notes", "TEXT", "Notes for the animator, for the summary", store_text(request->sign_off.notes)},
         {"--limits", "TEXT", "What the rig is known not to do, for the summary",
          store_text(request->sign_off.limits)},
         {"--max-influences", "N", "The most that a vertex may have (default 4)",
          store_limit(request->limit)},
         {"--strict", "", "End with status 1 if an item fails; warnings and questions do not count",
          store_true(request->strict)}},
        running(request, run_final_check)};
}

} // namespace weightroom::cli
