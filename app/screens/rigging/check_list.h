#pragma once

// What the pre-flight and the final check share: a check that keeps up with the work, and its rows.

#include "app/screens/desk.h"
#include "app/window/job.h"
#include "engine/checks/check_state.h"

namespace weightroom {

/// Runs a check on another thread whenever the workbench has changed.
template <typename Result>
class Checker {
public:
    /// Once a frame. Returns whether new results have come.
    bool pursue(const Workbench& bench, std::function<std::vector<Result>(const Workbench&, Task&)> check) {
        const bool moved_on = subject_ != bench.shared_weights();
        bool fresh = false;
        if (job_ && moved_on) {
            job_->cancel();
        }
        if (job_ && job_->ready()) {
            fresh = collect();
        }
        if (!job_ && moved_on) {
            subject_ = bench.shared_weights();
            job_.emplace([bench, check = std::move(check)](Task& task) { return check(bench, task); });
        }
        if (job_) {
            busy_for(0.1);
        }
        return fresh;
    }

    /// The last that were finished, which stay up while new ones are sought. They may name joints that have
    /// gone since.
    const std::vector<Result>& results() const { return results_; }
    bool working() const { return job_.has_value(); }
    /// Why there are no results. Usually empty.
    const std::string& trouble() const { return trouble_; }

private:
    bool collect() {
        bool fresh = false;
        try {
            results_ = job_->take();
            trouble_.clear();
            fresh = true;
        } catch (const Cancelled&) {
            // The work has changed, and is checked next.
        } catch (const std::exception& error) {
            results_.clear();
            trouble_ = error.what();
        }
        job_.reset();
        return fresh;
    }

    std::shared_ptr<const Weights> subject_; ///< Which stands for the body and the rigging too.
    std::vector<Result> results_;
    std::string trouble_;
    std::optional<Job<std::vector<Result>>> job_;
};

/// One line: "Checking…", or how many are in each state.
void draw_tally(std::span<const CheckState> states, bool working, std::string_view trouble);

/// One check's title and state. Returns whether it was clicked.
bool check_row(std::string_view name, std::string_view title, CheckState state, bool open);

} // namespace weightroom
