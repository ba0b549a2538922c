#pragma once

#include <atomic>
#include <exception>

namespace weightroom {

/// Thrown out of long work after `Task::cancel`.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// The link between long work and the thread that waits for it.
class Task {
public:
    /// Called by the work, with the share done from 0 to 1. Throws Cancelled once it has been asked to stop.
    void report(float share) {
        share_ = share;
        if (cancelled_) {
            throw Cancelled();
        }
    }
    float share() const { return share_; }
    void cancel() { cancelled_ = true; }

private:
    std::atomic<float> share_{0};
    std::atomic<bool> cancelled_{false};
};

} // namespace weightroom
