#include "exercises/sandbox.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/edit/move_joint.h"
#include "engine/io/pivots.h"
#include "engine/io/rigged.h"
#include "engine/text.h"
#include "exercises/practice.h"
#include "exercises/prompt.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

bool any_deforms(const Skeleton& skeleton) {
    return std::ranges::any_of(skeleton.joints, &Joint::deforms);
}

std::shared_ptr<const Body> upright_body(const Model& model, Task& task) {
    Rig rig = upright_rig(model);
    Body body{std::move(rig.mesh)};
    body.surface = weld(body.mesh);
    return with_skeleton(std::move(body), std::move(rig.skeleton), task);
}

/// The starting weights on the joints as they are now. Those of a joint that is gone are lost.
Weights file_weights(const Workbench& bench) {
    const Rigging& rigging = bench.rigging();
    if (rigging.file_joints) {
        return bench.starting_weights();
    }
    const Renumbering heirs = heirs_of_file_joints(rigging, bench.at_start().body().skeleton.size());
    Weights weights(bench.weights().size());
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        for (const Influence& influence : bench.starting_weights()[vertex]) {
            if (const auto heir = heirs[influence.joint]) {
                set_weight(weights[vertex], *heir, influence.weight);
            }
        }
    }
    return weights;
}

} // namespace

Sandbox::Sandbox(std::shared_ptr<const Model> model, Task& task)
    : model_(std::move(model)),
      bench_(upright_body(*model_, task), rigging_of(*model_)),
      came_with_weights_(!std::ranges::all_of(model_->rig.weights, &Influences::empty)) {
    bench_.start_from(model_->rig.weights);
    bench_.set_leaves_short_sums(false);
    bench_.set_tests_poses(true);
}

std::string_view Sandbox::why_not_bind() const {
    const Skeleton& skeleton = bench_.body().skeleton;
    if (skeleton.joints.empty()) {
        return "This model has no skeleton, so there is nothing to bind it to. Give it one on the Rig page.";
    }
    return any_deforms(skeleton)
               ? ""
               : "Every joint looks like a helper, so there is nothing to bind to. Make one deform, in the "
                 "list of joints.";
}

Outcome Sandbox::apply(const Action& action, const Binder& binder, Task& task) {
    if (!fits(action, bench_.body().skeleton)) {
        return refusal(std::string(why_not_bind().empty() ? joint_is_gone : why_not_bind()));
    }
    Sandbox next = *this;
    Outcome outcome = next.act(action, binder, task);
    if (std::holds_alternative<action::SetPose>(action)) {
        next.posed_since_edit_ = true;
    } else if (next.bench_.edits_done() > bench_.edits_done()) {
        next.posed_since_edit_ = false;
    }
    if (outcome.accepted()) {
        *this = std::move(next);
    }
    return outcome;
}

Outcome Sandbox::act(const Action& action, const Binder& binder, Task& task) {
    const auto carry_out = [&]<typename Kind>(const Kind& kind) {
        const auto if_rigged = [&](const auto& work) {
            return why_not_bind().empty() ? work() : refusal(std::string(why_not_bind()));
        };
        if constexpr (std::is_same_v<Kind, action::SetDeforms>) {
            return perform_rigging(bench_, {rigging::EditBone{.joint = kind.joint, .deforms = kind.on}},
                                   task);
        } else if constexpr (std::is_same_v<Kind, action::Rigging>) {
            return perform_rigging(bench_, *kind.action, task);
        } else if constexpr (std::is_same_v<Kind, action::Bind>) {
            return if_rigged([&] { return bind(kind, binder, task); });
        } else if constexpr (std::is_same_v<Kind, action::MoveJoint>) {
            return if_rigged([&] { return move_joint(bench_, kind, binder, task); });
        } else if constexpr (std::is_same_v<Kind, action::Undo>) {
            return undo(kind);
        } else if constexpr (std::is_same_v<Kind, action::MovePlayhead>) {
            return perform(bench_, action::SetPose{});
        } else if constexpr (std::is_same_v<Kind, action::SetPose>) {
            return bench_.body().skeleton.joints.empty() && bench_.rigging().shapes.empty()
                       ? refusal(std::string(why_not_bind()))
                       : perform(bench_, kind);
        } else if constexpr (std::is_same_v<Kind, action::Plant>) {
            return if_rigged([&] { return plant_for_practice(bench_, kind); });
        } else if constexpr (std::is_same_v<Kind, action::Prompt>) {
            const auto automatic = [&](const Workbench& bench) {
                return binder(bench, {BindMethod::automatic}, task);
            };
            return if_rigged([&] { return run_prompt(bench_, kind, {}, automatic); });
        } else if constexpr (BenchAction<Kind>) {
            return if_rigged([&] { return perform(bench_, kind); });
        } else {
            return refusal(
                fmt::format("\"{}\" is a step of a lesson, and the Sandbox has none.", name_of(action)));
        }
    };
    return std::visit(carry_out, action);
}

bool Sandbox::undo_only_clears_pose() const {
    return !bench_.pose().at_rest() && (posed_since_edit_ || bench_.next_undo() == nullptr);
}

Outcome Sandbox::undo(const action::Undo& undo) {
    if (bench_.pose().at_rest() || undo.keep_pose.value_or(false)) {
        return perform(bench_, undo);
    }
    Outcome outcome = undo_only_clears_pose() ? Outcome{} : perform(bench_, undo);
    outcome.reply += outcome.step.empty()
                         ? "Cleared the test pose. No edit was taken back."
                         : " That cleared the test pose too. To keep one, click in History instead.";
    bench_.set_pose({});
    return outcome;
}

bool Sandbox::came_with_weights() const {
    const Rigging& rigging = bench_.rigging();
    return came_with_weights_ &&
           (rigging.file_joints ||
            std::ranges::any_of(rigging.bones, [](const Bone& bone) { return bone.origin.has_value(); }));
}

Weights Sandbox::weights_after(const action::Bind& bind, const Binder& binder, Task& task) const {
    if (!bind.method && came_with_weights()) {
        return confined(bench_, file_weights(bench_));
    }
    action::Bind named = bind;
    named.method = bind.method.value_or(BindMethod::automatic);
    return binder(bench_, named, task);
}

Outcome Sandbox::bind(const action::Bind& bind, const Binder& binder, Task& task) {
    const std::string label =
        !bind.method && came_with_weights()
            ? "Back to the file's weights"
            : fmt::format("{} bind", title_of(bind.method.value_or(BindMethod::automatic)));
    Outcome outcome = commit_edit(bench_, weights_after(bind, binder, task), label,
                                  "Those are the present weights already.");
    if (!outcome.checkpoint) {
        return outcome;
    }
    const auto bare = static_cast<std::size_t>(std::ranges::count_if(bench_.weights(), &Influences::empty));
    outcome.tone = bare == 0 ? Tone::success : bind.method == BindMethod::empty ? Tone::plain : Tone::miss;
    outcome.reply += bare == 0 ? " Now pose it: a bind always looks right at rest."
                               : fmt::format(" That leaves {} with no weight.", vertices_counted(bare));
    return outcome;
}

WriteReport Sandbox::export_to(const std::filesystem::path& file) const {
    if (bench_.edits_done() == 0) {
        return convert_model(*model_, file);
    }
    const Rigging& rigging = bench_.rigging();
    if (!rigging.constraints.empty() ||
        std::ranges::any_of(std::span(bench_.history()).first(bench_.edits_done()),
                            [](const auto& edit) { return edit->rig.has_value(); })) {
        return write_rigged(
            *model_, {rigging.refit, armature_of(bench_), bench_.weights(), rigging.shapes, rigging.takes},
            file);
    }
    Model model = *model_;
    model.rig.weights = bench_.weights();
    return write_with_joints(model, bench_.body().skeleton, file);
}

} // namespace weightroom
