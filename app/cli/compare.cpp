#include "engine/diagnose/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"

namespace weightroom::cli {
namespace {

struct CompareRequest {
    std::string first;
    std::string second;
};

/// Those whose weights differ, the most different first.
std::vector<JointId> differing_joints(const Comparison& comparison) {
    std::vector<JointId> joints;
    for (std::size_t joint = 0; joint < comparison.joint_l1.size(); ++joint) {
        if (comparison.joint_l1[joint] > 0) {
            joints.push_back(static_cast<JointId>(joint));
        }
    }
    std::stable_sort(joints.begin(), joints.end(),
                     [&](JointId a, JointId b) { return comparison.joint_l1[a] > comparison.joint_l1[b]; });
    return joints;
}

void print_text(const Comparison& comparison, const Skeleton& skeleton) {
    constexpr std::size_t most_shown = 5;
    fmt::print(
        "Mean L1 {:.4f} over {}, and {:.4f} at worst. 0 is the same weights, and 2 is no joint in common.\n",
        comparison.mean_l1, vertices_counted(comparison.l1.size()), comparison.max_l1);
    std::vector<JointId> joints = differing_joints(comparison);
    joints.resize(std::min(joints.size(), most_shown));
    for (const JointId joint : joints) {
        print_line(fmt::format("  {:.4f}  {}", comparison.joint_l1[joint], skeleton[joint].name));
    }
}

Json json_of(const Comparison& comparison, const Skeleton& skeleton) {
    Json joints = Json::array();
    for (const JointId joint : differing_joints(comparison)) {
        joints.push_back({{"joint", skeleton[joint].name}, {"l1", comparison.joint_l1[joint]}});
    }
    return {{"mean_l1", comparison.mean_l1},
            {"max_l1", comparison.max_l1},
            {"vertices", comparison.l1.size()},
            {"by_joint", joints}};
}

Status run_compare(const CompareRequest& request, const GlobalFlags& globals) {
    const Model first = open_input(request.first);
    const Model second = open_input(request.second);
    Rig rig = upright_rig(first);
    Comparison comparison;
    naming_input(fmt::format("{} and {}", request.first, request.second),
                 [&] { comparison = compare_rigs(rig, upright_rig(second)); });
    if (globals.json) {
        print_json(json_of(comparison, rig.skeleton));
    } else {
        print_text(comparison, rig.skeleton);
    }
    warn_about(first, request.first);
    warn_about(second, request.second);
    return Status::done;
}

} // namespace

Command compare_command() {
    const auto request = std::make_shared<CompareRequest>();
    return {"compare",
            "Measure how two sets of weights on one mesh differ",
            {{"A", "", "A model", store_text(request->first), Presence::required},
             {"B", "", "The same model with other weights", store_text(request->second), Presence::required}},
            running(request, run_compare)};
}

} // namespace weightroom::cli
