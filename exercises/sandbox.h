#pragma once

#include "engine/io/model.h"
#include "exercises/editing.h"

namespace weightroom {

/// Works out a bind that names its method: `bound_weights`, or the same weights if they are known already.
using Binder = std::function<Weights(const Workbench&, const action::Bind&, Task&)>;

/// A model on a workbench, with no lesson and no judge. Like an Attempt it changes only by `apply`, and is
/// cheap to copy. The history starts from the file's own weights, and a bind is one step in it.
class Sandbox {
public:
    /// The model need not have a skeleton.
    Sandbox(std::shared_ptr<const Model> model, Task& task);

    /// Leaves the sandbox as it was if it throws (Cancelled, or InputError from a bind) or refuses.
    Outcome apply(const Action& action, const Binder& binder, Task& task);

    const Model& model() const { return *model_; }
    const std::shared_ptr<const Model>& shared_model() const { return model_; }
    const Workbench& bench() const { return bench_; }
    bool came_with_weights() const { return came_with_weights_; }
    /// Why nothing can be bound, posed or edited. Empty when it can.
    std::string_view why_not_bind() const;

    /// The weights as they would be after the bind. With no method, those that the file came with.
    Weights weights_after(const action::Bind& bind, const Binder& binder, Task& task) const;
    /// Writes the model with the present weights. The pose is no part of it. See `write_model`.
    WriteReport export_to(const std::filesystem::path& file) const;

private:
    friend struct SandboxStorage;

    Outcome bind(const action::Bind& bind, const Binder& binder, Task& task);
    Outcome set_deforms(const action::SetDeforms& choice, Task& task);

    std::shared_ptr<const Model> model_;
    Workbench bench_;
    bool came_with_weights_;
};

/// The body with this skeleton in it. Where no joint deforms, it has no territory.
std::shared_ptr<const Body> with_skeleton(Body body, Skeleton skeleton, Task& task);

} // namespace weightroom
