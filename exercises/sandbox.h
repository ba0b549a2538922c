#pragma once

#include "engine/io/model.h"
#include "exercises/editing.h"

namespace weightroom {

/// A model on a workbench, with no lesson and no judge. Like an Attempt it changes only by `apply`, and is
/// cheap to copy. The history starts from the file's own weights, and a bind is one step in it.
///
/// Its pose is a test pose, which the playhead and undo both clear. If it was made since the last edit, that
/// is all that the undo does. Otherwise the edit was made in the pose, and the same undo takes it back.
class Sandbox {
public:
    /// The model need not have a skeleton.
    Sandbox(std::shared_ptr<const Model> model, Task& task);

    /// Leaves the sandbox as it was if it throws (Cancelled, or InputError from a bind) or refuses.
    Outcome apply(const Action& action, const Binder& binder, Task& task);

    const Model& model() const { return *model_; }
    const std::shared_ptr<const Model>& shared_model() const { return model_; }
    const Workbench& bench() const { return bench_; }
    /// See Workbench.
    void set_backend(Backend& backend) { bench_.set_backend(backend); }
    /// False again once none of the file's joints is left for its weights to name.
    bool came_with_weights() const;
    /// Why nothing can be bound, posed or edited. Empty when it can.
    std::string_view why_not_bind() const;

    /// Whether the next undo will clear the test pose and take back no edit.
    bool undo_only_clears_pose() const;

    /// The weights as they would be after the bind. With no method, those that the file came with.
    Weights weights_after(const action::Bind& bind, const Binder& binder, Task& task) const;
    /// Writes the model with the present rig. The pose is no part of it. See `write_model` and
    /// `write_rigged`.
    WriteReport export_to(const std::filesystem::path& file) const;

private:
    friend struct SandboxStorage;

    Outcome act(const Action& action, const Binder& binder, Task& task);
    Outcome undo(const action::Undo& undo);
    Outcome bind(const action::Bind& bind, const Binder& binder, Task& task);

    std::shared_ptr<const Model> model_;
    Workbench bench_;
    bool came_with_weights_;
    bool posed_since_edit_ = false;
};

} // namespace weightroom
