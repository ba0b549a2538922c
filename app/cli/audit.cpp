#include "engine/diagnose/audit.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"

namespace weightroom::cli {
namespace {

struct AuditRequest {
    std::string input;
    int limit = default_limit;
    bool strict = false;
};

struct AuditList {
    const char* key;
    const char* label;
    std::vector<VertexId> Audit::*vertices;
};

constexpr std::array audit_lists{AuditList{"unweighted", "Unweighted", &Audit::unweighted},
                                 AuditList{"not_normalized", "Not normalised", &Audit::not_normalized},
                                 AuditList{"over_limit", "Over the limit", &Audit::over_limit},
                                 AuditList{"asymmetric", "Asymmetric", &Audit::asymmetric},
                                 AuditList{"torn_seam", "Torn seam", &Audit::torn_seam}};

Json json_of(const Rig& rig, const Audit& audit) {
    Json json{{"vertices", rig.weights.size()},
              {"joints", rig.skeleton.size()},
              {"max_influences", audit.max_influences}};
    for (const AuditList& list : audit_lists) {
        json[list.key] = audit.*list.vertices;
    }
    return json;
}

std::string summary_of(const std::vector<VertexId>& vertices) {
    constexpr std::size_t most_shown = 8;
    if (vertices.empty()) {
        return "none";
    }
    std::string text = vertices_counted(vertices.size());
    for (std::size_t at = 0; at < std::min(most_shown, vertices.size()); ++at) {
        text += fmt::format("{}{}", at == 0 ? " (" : ", ", vertices[at]);
    }
    return text + (vertices.size() > most_shown ? ", ...)" : ")");
}

void print_text(const AuditRequest& request, const Rig& rig, const Audit& audit) {
    fmt::print("{}: {}, {}, up to {} on a vertex (the limit is {})\n", request.input,
               vertices_counted(rig.weights.size()), counted(rig.skeleton.size(), "joint", "joints"),
               counted(static_cast<std::size_t>(audit.max_influences), "influence", "influences"),
               request.limit);
    for (const AuditList& list : audit_lists) {
        fmt::print("  {:<16}{}\n", list.label, summary_of(audit.*list.vertices));
    }
}

Status run_audit(const AuditRequest& request, const GlobalFlags& globals) {
    const Model model = open_input(request.input);
    const Rig rig = upright_rig(model);
    const Surface surface = weld(rig.mesh);
    const Audit audit =
        audit_weights(rig.weights, surface, find_symmetry(surface, rig.skeleton), request.limit);
    if (globals.json) {
        print_json(json_of(rig, audit));
    } else {
        print_text(request, rig, audit);
    }
    warn_about(model, request.input);
    return request.strict && !audit.clean() ? Status::check_failed : Status::done;
}

} // namespace

Command audit_command() {
    const auto request = std::make_shared<AuditRequest>();
    return {"audit",
            "Count what is wrong with the weights, without posing",
            {input_flag(request->input),
             {"--limit", "N", "The most influences that a vertex may have (default 4)",
              [request](const std::string& text) { request->limit = parse_limit(text); }},
             {"--strict", "", "End with status 1 if anything is found", store_true(request->strict)}},
            [request](const GlobalFlags& globals) { return run_audit(*request, globals); }};
}

} // namespace weightroom::cli
