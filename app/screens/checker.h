#pragma once

#include <optional>

#include "app/widgets/ui.h"
#include "app/window/job.h"
#include "engine/weights.h"

namespace weightroom {

/// All that a check's results depend on.
struct CheckSubject {
    std::shared_ptr<const Weights> weights; ///< Which stands for the body and the rigging too.
    int influence_limit = 0;
    bool operator==(const CheckSubject&) const = default;
};

/// Keeps the results of a check up to date with the work, on another thread.
template <typename Result>
class Checker {
public:
    /// Once a frame. Drops a check of a subject that has gone, and starts `check` on a copy of the work.
    /// Returns whether new results have come.
    template <typename Work, typename Check>
    bool pursue(CheckSubject subject, const Work& work, const Check& check) {
        wanted_ = std::move(subject);
        if (running_ != wanted_) {
            stop();
        }
        const bool fresh = collect();
        if (!job_ && working()) {
            running_ = wanted_;
            job_.emplace([work, check](Task& task) { return check(work, task); });
        }
        if (job_) {
            busy_for(0.1);
        }
        return fresh;
    }

    /// Until the next `pursue` it is as if nothing had been checked.
    void forget() {
        stop();
        done_.reset();
        results_.clear();
        trouble_.clear();
    }

    /// The last that were finished, which stay up while new ones are sought. They may name joints that have
    /// gone since.
    const std::vector<Result>& results() const { return results_; }
    bool has_results() const { return done_ && trouble_.empty(); }
    /// Why there are none. Usually empty.
    const std::string& trouble() const { return trouble_; }
    bool working() const { return done_ != wanted_; }
    float share() const { return running_ ? job_->share() : 0; }

private:
    void stop() {
        if (std::exchange(running_, std::nullopt)) {
            job_->cancel();
        }
    }

    bool collect() {
        if (!job_ || !job_->ready()) {
            return false;
        }
        const bool wanted = running_.has_value();
        if (wanted) {
            done_ = std::exchange(running_, std::nullopt);
            try {
                results_ = job_->take();
                trouble_.clear();
            } catch (const std::exception& error) {
                results_.clear();
                trouble_ = error.what();
            }
        }
        job_.reset();
        return wanted && has_results();
    }

    CheckSubject wanted_;
    std::optional<CheckSubject> running_; ///< Nothing once its job has been told to stop.
    std::optional<CheckSubject> done_;
    std::vector<Result> results_;
    std::string trouble_;
    std::optional<Job<std::vector<Result>>> job_;
};

} // namespace weightroom
