#pragma once

#include "app/window/job.h"
#include "exercises/sandbox.h"

namespace weightroom {

/// A bind that has been worked out for a look, and is no part of the history.
struct Trial {
    action::Bind bind;
    Workbench bench;                        ///< As it was then.
    std::shared_ptr<const Weights> weights; ///< Null when it failed or was cancelled.
    std::string trouble;

    /// Whether that bind on that bench would give these weights.
    bool answers(const action::Bind& asked, const Workbench& now) const;
};

/// Works out binds one at a time on another thread, and keeps the last few.
class Trials {
public:
    /// Once a frame. Starts on the first of the binds that has no trial, and drops work that is not wanted.
    void pursue(std::span<const action::Bind> wanted, const Sandbox& sandbox);
    /// Null while there is none.
    const Trial* find(const action::Bind& bind, const Workbench& bench) const;
    /// The share done, if this is the bind being worked on.
    std::optional<float> share_of(const action::Bind& bind, const Workbench& bench) const;
    /// The bind's trial then says that it was cancelled.
    void cancel(const action::Bind& bind, const Workbench& bench);
    void forget(const action::Bind& bind);
    void forget_all() { done_.clear(); }
    /// Takes a bind from the trials if it can, so that keeping one runs no solver again. For any thread.
    Binder binder() const;

private:
    void collect();

    std::vector<Trial> done_;
    std::optional<Trial> running_; ///< Nothing once its job has been told to stop.
    std::optional<Job<Weights>> job_;
};

} // namespace weightroom
