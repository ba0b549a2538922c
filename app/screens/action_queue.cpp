#include "app/screens/action_queue.h"

#include "engine/error.h"

namespace weightroom {

void ActionQueue::push(Action action) {
    waiting_.push_back(std::move(action));
    if (!job_) {
        start();
    }
}

void ActionQueue::start() {
    job_.emplace(decider_(waiting_.front()));
}

Outcome ActionQueue::commit(const Verdict& verdict) {
    try {
        verdict.commit();
        store_trouble_.clear();
    } catch (const InputError& error) {
        store_trouble_ = error.what();
    }
    return verdict.outcome;
}

Handled ActionQueue::pop() {
    Handled handled{.action = std::move(waiting_.front())};
    waiting_.pop_front();
    try {
        handled.outcome = commit(job_->take());
    } catch (const Cancelled&) {
        handled.outcome = {.tone = Tone::refused, .reply = "Cancelled. Nothing was changed."};
    } catch (const std::exception& error) {
        handled.outcome = {.tone = Tone::refused, .reply = error.what()};
    }
    job_.reset();
    if (!waiting_.empty()) {
        start();
    }
    return handled;
}

void ActionQueue::cancel() {
    if (job_) {
        job_->cancel();
        waiting_.erase(waiting_.begin() + 1, waiting_.end());
    }
}

} // namespace weightroom
