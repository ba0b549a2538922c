#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/backend_flag.h"
#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "app/cli/report.h"
#include "engine/io/file.h"

namespace weightroom::cli {
namespace {

struct DiagnoseRequest {
    std::string input;
    int limit = default_limit;
    bool strict = false;
    BackendChoice backend = BackendChoice::automatic;
    std::optional<std::filesystem::path> report;
};

Diagnosis examine(const DiagnoseRequest& request) {
    Diagnosis diagnosis{request.input, open_input(request.input), request.limit};
    naming_input(request.input, [&] {
        Rig rig = upright_rig(diagnosis.model);
        Task task;
        diagnosis.body = make_body(std::move(rig.mesh), std::move(rig.skeleton), task);
        const auto backend = backend_for(request.backend, rig.weights.size());
        diagnosis.findings =
            diagnose(diagnosis.body, rig.weights, {request.limit, &diagnosis.model, backend.get()}, task);
        note_fallback(*backend, diagnosis.model);
    });
    return diagnosis;
}

/// In the terms of `pose --rotate`, or of `pose --clip --time`.
Json pose_json(const Diagnosis& diagnosis, const Finding& finding) {
    if (const auto moment = finding.moment) {
        return {{"clip", moment->clip},
                {"clip_name", diagnosis.model.clips[moment->clip].name},
                {"time", std::round(double{moment->seconds} * 1000) / 1000}};
    }
    const Turn& turn = finding.worst;
    return {{"joint", joint_key(diagnosis.body.skeleton, turn.joint)},
            {"axis", name_of(turn.axis)},
            {"degrees", turn.degrees}};
}

Json json_of(const Diagnosis& diagnosis) {
    Json findings = Json::array();
    for (const Finding& finding : diagnosis.findings) {
        findings.push_back({{"kind", name_of(finding.kind)},
                            {"severity", name_of(finding.severity)},
                            {"joint", diagnosis.body.skeleton[finding.joint].name},
                            {"joint_index", finding.joint},
                            {"vertices", vertices_of(diagnosis.body.surface, finding.points)},
                            {"pose", pose_json(diagnosis, finding)},
                            {"why", finding.why},
                            {"fix", finding.fix}});
    }
    return {{"findings", std::move(findings)}};
}

void print_text(const Diagnosis& diagnosis) {
    print_line(fmt::format("{}: {}.", diagnosis.input, tally_of(diagnosis.findings)));
    std::size_t number = 0;
    for (const Finding& finding : diagnosis.findings) {
        print_line("");
        print_line(fmt::format("{}. {} ({}): {}", ++number, title_of(finding.kind), name_of(finding.severity),
                               joint_in_words(diagnosis.body.skeleton, finding.joint)));
        print_line("   " + finding.why);
        print_line("   Pose  " + pose_in_words(diagnosis, finding));
        print_line("   Fix   " + finding.fix);
    }
}

Status run_diagnose(const DiagnoseRequest& request, const GlobalFlags& globals) {
    if (request.report) {
        check_report_name(*request.report);
    }
    const Diagnosis diagnosis = examine(request);
    if (request.report) {
        replace_file(*request.report, report_page(diagnosis));
    }
    if (globals.json) {
        print_json(json_of(diagnosis));
    } else {
        print_text(diagnosis);
    }
    if (request.report && !globals.json) {
        print_line("");
        print_line(fmt::format("Wrote {}.", request.report->string()));
    }
    warn_about(diagnosis.model, request.input);
    return request.strict && diagnosis.count(Severity::fault) > 0 ? Status::check_failed : Status::done;
}

} // namespace

Command diagnose_command() {
    const auto request = std::make_shared<DiagnoseRequest>();
    return {"diagnose",
            "Pose every joint, play the clips, and report the faults",
            {input_flag(request->input),
             {"--limit", "N", "The most influences that a vertex may have (default 4)",
              store_limit(request->limit)},
             {"--strict", "", "End with status 1 if there is a fault; notes do not count",
              store_true(request->strict)},
             {"--report", "OUT.html", "Also write one page with a picture of each finding",
              store_text(request->report)},
             backend_flag(request->backend, "Where the poses are swept")},
            running(request, run_diagnose)};
}

} // namespace weightroom::cli
