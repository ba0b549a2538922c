#pragma once

// Where an attempt meets the store. The window and `lesson run` both go through here, so both judge and save
// alike. Slow work is split in two: a const part that may run on any thread and can be cancelled, and a quick
// part that writes to the store on the caller's thread.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/open_work.h"
#include "exercises/attempt.h"
#include "exercises/saved.h"

namespace weightroom {

/// Draws a shot, using `attempt.weights_in(shot)`, and returns it as a PNG file's bytes.
using Photographer = std::function<Bytes(const Attempt& attempt, const Shot& shot)>;

/// An Action that has been applied to a copy of the attempt, and is yet to be stored.
struct Decision {
    Action action;
    Attempt attempt;
    Outcome outcome;
};

/// Applies the Action to the copy. Any thread.
Decision decide(Attempt attempt, Action action, Task& task);

/// An attempt read from the store, or made afresh, that is not yet a Session.
struct Opening {
    Attempt attempt;
    std::string model_name;
    std::optional<std::int64_t> stored_id;
    std::int64_t stored_actions = 0; ///< How many the store held when it was read.
};

/// One stored attempt, open for work.
class Session final : public OpenWork {
public:
    /// Adds to the stored attempt at `position`. The store must outlive it.
    Session(progress::Store& store, progress::Position position, Opening opening)
        : OpenWork(store, position, std::move(opening.model_name)), attempt_(std::move(opening.attempt)) {}

    const Attempt& attempt() const { return attempt_; }
    const Workbench& bench() const override { return attempt_.bench(); }

    /// Takes up the decision, and stores it with its pictures: see `OpenWork::record`. If the photographer
    /// throws, the decision is not taken up.
    void commit(Decision decision, const Photographer& photographer);

private:
    Attempt attempt_;
};

/// The photographer is used on the thread that commits.
Decider decider_for(Session& session, Photographer photographer);

} // namespace weightroom
