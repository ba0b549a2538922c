#pragma once

#include "app/window/job.h"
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
    /// The last that were finished. Nothing before the first, and since a pause.
    const std::optional<std::vector<Finding>>& findings() const { return findings_; }

private:
    struct Subject {
        std::shared_ptr<const Weights> weights; ///< Which stands for the body too.
        int limit = 0;
        bool operator==(const Subject&) const = default;
    };

    bool collect();
    void stop();

    JointId joints_ = 0;
    Subject wanted_;
    Subject done_;
    std::optional<Subject> running_; ///< Nothing once its job has been told to stop.
    std::optional<std::vector<Finding>> findings_;
    std::string paused_;
    std::optional<Job<std::vector<Finding>>> job_;
};

} // namespace weightroom
