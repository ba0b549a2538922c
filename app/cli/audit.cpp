#include "engine/diagnose/audit.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "engine/autorig/profile.h"
#include "engine/checks/rig_audit.h"
#include "engine/io/rigged.h"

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

struct AuditJointList {
    const char* key;
    const char* label;
    std::vector<JointId> RigAudit::*joints;
};

constexpr std::array audit_joint_lists{
    AuditJointList{"deform_joints", "Deform", &RigAudit::deform},
    AuditJointList{"control_joints", "Control", &RigAudit::control},
    AuditJointList{"unpartnered_joints", "No other side", &RigAudit::unpartnered},
    AuditJointList{"weightless_joints", "Deform, no weight", &RigAudit::weightless},
    AuditJointList{"weighted_controls", "Control, weighted", &RigAudit::weighted_controls}};

std::vector<std::string> audited_names(const Skeleton& skeleton, const std::vector<JointId>& joints) {
    std::vector<std::string> names;
    names.reserve(joints.size());
    for (const JointId joint : joints) {
        names.push_back(joint_key(skeleton, joint));
    }
    return names;
}

void add_rig_audit(Json& json, const Armature& armature, const RigAudit& audit) {
    const Skeleton& skeleton = armature.skeleton;
    const std::optional<Profile> profile = recognise_profile(skeleton);
    json["profile"] = profile ? Json(name_of(*profile)) : Json();
    for (const AuditJointList& list : audit_joint_lists) {
        json[list.key] = audited_names(skeleton, audit.*list.joints);
    }
    json["constraints"] = Json::array();
    for (const Constraint& rule : armature.constraints) {
        json["constraints"].push_back(
            {{"kind", name_of(rule.kind)},
             {"owner", joint_key(skeleton, rule.owner)},
             {"target", rule.target ? Json(joint_key(skeleton, *rule.target)) : Json()},
             {"influence", rule.influence},
             {"reason", rule.reason}});
    }
    json["ik_without_target"] = audit.ik_without_target;
    json["others_without_target"] = audit.without_target;
}

Json json_of(const Rig& rig, const Audit& audit) {
    Json json{{"vertices", rig.weights.size()},
              {"joints", rig.skeleton.size()},
              {"max_influences", audit.max_influences}};
    for (const AuditList& list : audit_lists) {
        json[list.key] = audit.*list.vertices;
    }
    return json;
}

/// "2 vertices (4, 9)". `count` is the words for how many there are.
template <typename Item>
std::string summary_of(const std::vector<Item>& items, std::string count, std::size_t most_shown) {
    if (items.empty()) {
        return "none";
    }
    for (std::size_t at = 0; at < std::min(most_shown, items.size()); ++at) {
        count += fmt::format("{}{}", at == 0 ? " (" : ", ", items[at]);
    }
    return count + (items.size() > most_shown ? ", ...)" : ")");
}

void print_rig_audit(const Armature& armature, const RigAudit& audit) {
    constexpr std::size_t names_shown = 5;
    const Skeleton& skeleton = armature.skeleton;
    const std::optional<Profile> profile = recognise_profile(skeleton);
    const auto print_row = [](std::string_view label, const std::vector<std::string>& names,
                              const std::string& count) {
        fmt::print("  {:<20}{}\n", label, summary_of(names, count, names_shown));
    };
    fmt::print("The armature\n  {:<20}{}\n", "Profile", profile ? title_of(*profile) : "not recognised");
    for (const AuditJointList& list : audit_joint_lists) {
        const std::vector<JointId>& joints = audit.*list.joints;
        print_row(list.label, audited_names(skeleton, joints), counted(joints.size(), "joint", "joints"));
    }
    const auto print_constraints = [&](std::string_view label, const std::vector<std::size_t>& places) {
        std::vector<std::string> names;
        names.reserve(places.size());
        for (const std::size_t place : places) {
            const Constraint& rule = armature.constraints[place];
            names.push_back(fmt::format("{} on {}", title_of(rule.kind), joint_key(skeleton, rule.owner)));
        }
        print_row(label, names, std::to_string(names.size()));
    };
    std::vector<std::size_t> all(armature.constraints.size());
    std::iota(all.begin(), all.end(), 0);
    print_constraints("Constraints", all);
    print_constraints("IK, no target", audit.ik_without_target);
    print_constraints("Others, no target", audit.without_target);
}

void print_text(const AuditRequest& request, const Rig& rig, const Audit& audit) {
    fmt::print("{}: {}, {}, up to {} on a vertex (the limit is {})\n", request.input,
               vertices_counted(rig.weights.size()), counted(rig.skeleton.size(), "joint", "joints"),
               counted(static_cast<std::size_t>(audit.max_influences), "influence", "influences"),
               request.limit);
    for (const AuditList& list : audit_lists) {
        constexpr std::size_t vertices_shown = 8;
        const std::vector<VertexId>& vertices = audit.*list.vertices;
        fmt::print("  {:<16}{}\n", list.label,
                   summary_of(vertices, vertices_counted(vertices.size()), vertices_shown));
    }
}

Status run_audit(const AuditRequest& request, const GlobalFlags& globals) {
    const Model model = open_input(request.input);
    const Rig rig = upright_rig(model);
    const Surface surface = weld(rig.mesh);
    const Audit audit =
        audit_weights(rig.weights, surface, find_symmetry(surface, rig.skeleton), request.limit);
    const Armature armature = file_armature(model);
    const RigAudit rig_audit = audit_rig(armature, rig.weights);
    if (globals.json) {
        Json json = json_of(rig, audit);
        add_rig_audit(json, armature, rig_audit);
        print_json(json);
    } else {
        print_text(request, rig, audit);
        print_rig_audit(armature, rig_audit);
    }
    warn_about(model, request.input);
    const bool clean =
        audit.clean() && rig_audit.ik_without_target.empty() && rig_audit.without_target.empty();
    return request.strict && !clean ? Status::check_failed : Status::done;
}

} // namespace

Command audit_command() {
    const auto request = std::make_shared<AuditRequest>();
    return {"audit",
            "Count what is wrong with the weights and the armature, without posing",
            {input_flag(request->input),
             {"--limit", "N", "The most influences that a vertex may have (default 4)",
              store_limit(request->limit)},
             {"--strict", "", "End with status 1 if a vertex is at fault or a constraint has no target",
              store_true(request->strict)}},
            running(request, run_audit)};
}

} // namespace weightroom::cli
