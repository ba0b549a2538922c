#pragma once

#include "app/screens/checker.h"
#include "exercises/sandbox.h"

namespace weightroom {

/// Keeps a diagnosis of the Sandbox's weights up to date, on another thread.
class Examiner {
public:
    /// Once a frame. Drops work on weights that have gone, and starts on the present ones. Returns whether
    /// new findings have come.
    bool pursue(const Sandbox& sandbox, int limit);
    /// Examines nothing until `resume`, and gives this as the reason.
    void pause(std::string reason);
    void resume() { paused_.clear(); }

    /// Empty unless it is paused, which a failure makes it too.
    const std::string& why_paused() const { return paused_; }
    /// The share done, while the findings are out of date and it is not paused.
    std::optional<float> share() const;
    /// The last that were finished. Null before the first, and since a pause.
    const std::vector<Finding>* findings() const {
        return checker_.has_results() ? &checker_.results() : nullptr;
    }

private:
    Checker<Finding> checker_;
    JointId joints_ = 0;
    std::string paused_;
};

} // namespace weightroom
