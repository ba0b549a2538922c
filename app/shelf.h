#pragma once

// Where the Sandbox meets the store. As for a lesson, slow work is a function for any thread, and what it
// returns is stored on the caller's.

#include "app/open_work.h"
#include "exercises/sandbox.h"

namespace weightroom {

/// A sandbox read from the store or from a file, that is not yet a SandboxSession.
struct SandboxOpening {
    Sandbox sandbox;
    std::string name;
    std::optional<progress::Position> stored;
    std::string source; ///< These two only when it is not stored yet.
    Bytes model;
};

/// Throws InputError or Cancelled.
using SandboxOpener = std::function<SandboxOpening(Task&)>;

/// One stored sandbox, open for work.
class SandboxSession final : public OpenWork {
public:
    SandboxSession(progress::Store& store, progress::Position position, SandboxOpening opening)
        : OpenWork(store, position, std::move(opening.name)), sandbox_(std::move(opening.sandbox)) {}

    const Sandbox& sandbox() const { return sandbox_; }
    const Workbench& bench() const override { return sandbox_.bench(); }

    /// The slow part of the Action, on a copy of the sandbox as it is now. See Decider.
    std::function<Verdict(Task&)> deciding(Action action, Binder binder);

private:
    Sandbox sandbox_;
};

/// `bound_weights`, with the external solvers of this user's settings.
Weights bind_for_user(const Workbench& bench, const action::Bind& bind, Task& task);

/// One learner's work in the Sandbox. Everything throws InputError when the store fails.
class Shelf {
public:
    Shelf(std::filesystem::path store, std::string learner);

    /// Goes on in a copy of the store. Open sessions follow.
    void move_to(const std::filesystem::path& copy);

    /// The most recent first.
    std::vector<progress::SandboxSummary> recent();
    /// Takes the work off that list. Opening its file again brings it back.
    void remove(progress::AttemptId work);

    /// A file, or "builtin:NAME". It goes on with earlier work if the file has not changed since.
    SandboxOpener from_source(const std::string& source) const;
    /// Needs no file.
    SandboxOpener from_store(progress::AttemptId work) const;
    /// Stores the work if it is new, and puts it first among the recent. The session must not outlive this.
    std::unique_ptr<SandboxSession> open(SandboxOpening opening);

private:
    std::filesystem::path file_;
    std::string learner_;
    progress::Store store_;
};

/// "Built-in human" for "builtin:human", and otherwise the file's name.
std::string name_of_source(const std::string& source);

} // namespace weightroom
