#pragma once

#include "engine/error.h"
#include "exercises/sandbox.h"
#include "exercises/saved.h"

namespace weightroom::test {

/// A sandbox whose user has no external solver.
struct Session {
    explicit Session(Rig rig) : sandbox(std::make_shared<const Model>(model_of(std::move(rig))), task) {}
    explicit Session(Sandbox opened) : sandbox(std::move(opened)) {}
    Session(Sandbox opened, std::map<CheckpointId, Bytes> saved)
        : sandbox(std::move(opened)), checkpoints(std::move(saved)) {}

    Outcome operator()(const Action& action) {
        const Binder binder = [](const Workbench& bench, const action::Bind& bind, Task& work) {
            const auto none = [](std::string_view name) -> ExternalSolver {
                throw InputError("no " + std::string(name));
            };
            return bound_weights(bench, bind, none, work);
        };
        Outcome outcome = sandbox.apply(action, binder, task);
        if (outcome.checkpoint) {
            checkpoints[*outcome.checkpoint] = save_checkpoint(sandbox.bench(), *outcome.checkpoint);
        }
        return outcome;
    }
    Outcome json(std::string_view text) {
        return (*this)(parse_action(text, (*this)->body().mesh, (*this)->body().skeleton));
    }
    Sandbox reopened() {
        return reopen_sandbox(
            save_model(sandbox.model()), save_state(sandbox),
            [&](CheckpointId id) { return checkpoints.at(id); }, task);
    }
    const Workbench* operator->() const { return &sandbox.bench(); }

    Task task;
    Sandbox sandbox;
    std::map<CheckpointId, Bytes> checkpoints;
};

} // namespace weightroom::test
