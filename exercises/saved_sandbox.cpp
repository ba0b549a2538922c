// A saved sandbox, which is a saved workbench and the model that it will be exported into.

#include <utility>

#include "engine/edit/move_joint.h"
#include "exercises/sandbox.h"
#include "exercises/saved_parts.h"

namespace weightroom {

using namespace saving;

/// The way past Sandbox's rule that it changes only by Actions.
struct SandboxStorage {
    static Workbench& bench(Sandbox& sandbox) { return sandbox.bench_; }
    static bool& posed_since_edit(Sandbox& sandbox) { return sandbox.posed_since_edit_; }
};

namespace {

std::shared_ptr<const Model> model_in(std::span<const std::uint8_t> bytes) {
    const Json json = of_known_format(Json::from_cbor(bytes.begin(), bytes.end()));
    const Bytes& file = json.at("file").get_binary();
    Model model = unpack_model({reinterpret_cast<const char*>(file.data()), file.size()});
    Skeleton skeleton{json.at("joints").get<std::vector<Joint>>()};
    expect(skeleton.size() == model.rig.skeleton.size(), "its skeleton does not fit its model");
    check_skeleton(skeleton);
    model.rig.skeleton = std::move(skeleton);
    model.rig.weights = unpack_rows(json.at("weights"), model.rig.mesh.positions.size(), model.rig.skeleton);
    model.warnings = json.at("warnings").get<std::vector<std::string>>();
    return std::make_shared<const Model>(std::move(model));
}

} // namespace

Bytes save_model(const Model& model) {
    const std::string file = packed_model(model);
    return Json::to_cbor({{"format", saved_format},
                          {"file", Json::binary(Bytes(file.begin(), file.end()))},
                          {"joints", model.rig.skeleton.joints},
                          {"weights", pack_rows(model.rig.weights)},
                          {"warnings", model.warnings}});
}

std::string save_state(const Sandbox& sandbox) {
    // Older work holds choices of helpers that are no step of its history.
    std::vector<JointId> overridden;
    const Workbench first = sandbox.bench().at_start();
    for (JointId joint = 0; joint < sandbox.model().rig.skeleton.size(); ++joint) {
        if (first.body().skeleton[joint].deforms != sandbox.model().rig.skeleton[joint].deforms) {
            overridden.push_back(joint);
        }
    }
    return state_text(sandbox.bench(),
                      {{"overridden", overridden}, {"posed_since_edit", sandbox.undo_only_clears_pose()}});
}

Sandbox reopen_sandbox(std::span<const std::uint8_t> model, std::string_view state,
                       const CheckpointSource& checkpoint, Task& task) {
    return reopening("work", "you can open its file to start afresh", [&] {
        const Json json = of_known_format(Json::parse(state));
        Sandbox sandbox(model_in(model), task);
        Workbench& bench = SandboxStorage::bench(sandbox);
        if (const auto overridden = json.at("overridden").get<std::vector<JointId>>(); !overridden.empty()) {
            Skeleton skeleton = bench.body().skeleton;
            expect_below(overridden, skeleton.size());
            for (const JointId joint : overridden) {
                skeleton.joints[joint].deforms = !skeleton[joint].deforms;
            }
            bench.set_body(with_skeleton(bench.body(), std::move(skeleton), task));
            bench.start_from(bench.weights());
        }
        restore_bench(bench, json, checkpoint, task);
        SandboxStorage::posed_since_edit(sandbox) = json.value("posed_since_edit", false);
        return sandbox;
    });
}

} // namespace weightroom
