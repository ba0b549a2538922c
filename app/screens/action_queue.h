#pragma once

#include <deque>

#include "app/open_work.h"
#include "app/window/job.h"

namespace weightroom {

/// An Action that has had its turn.
struct Handled {
    Action action;
    Outcome outcome; ///< A refusal, if the Action failed or was cancelled.
};

/// Takes Actions to the open work in the order that they were made, deciding each on another thread.
class ActionQueue {
public:
    explicit ActionQueue(Decider decider) : decider_(std::move(decider)) {}

    void push(Action action);
    bool empty() const { return waiting_.empty(); }
    /// The Action being decided, and the work on it. The queue is not empty.
    const Action& front() const { return waiting_.front(); }
    const Job<Verdict>& job() const { return *job_; }
    bool front_decided() const { return !empty() && job_->ready(); }

    /// Waits for the front Action, commits it and starts on the next.
    Handled pop();
    /// Drops the front Action and all behind it, which may have counted on it.
    void cancel();

    /// Why the last commit did not reach the store. Empty when it did.
    const std::string& store_trouble() const { return store_trouble_; }

private:
    void start();
    Outcome commit(const Verdict& verdict);

    Decider decider_;
    std::deque<Action> waiting_;
    std::optional<Job<Verdict>> job_;
    std::string store_trouble_;
};

} // namespace weightroom
