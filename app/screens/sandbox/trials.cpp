#include "app/screens/sandbox/trials.h"

#include <algorithm>

#include "app/shelf.h"
#include "app/widgets/ui.h"

namespace weightroom {
namespace {

/// Enough to go back and forth between methods; each is as large as the model's weights.
constexpr std::size_t most_trials = 6;

const Trial* find_in(const std::vector<Trial>& trials, const action::Bind& bind, const Workbench& bench) {
    const auto found = std::ranges::find_if(trials, [&](const Trial& t) { return t.answers(bind, bench); });
    return found == trials.end() ? nullptr : &*found;
}

} // namespace

bool Trial::answers(const action::Bind& asked, const Workbench& now) const {
    const bool replaces_all = now.selected().empty() && now.locks().empty();
    return asked == bind && now.shared_body() == bench.shared_body() && now.locks() == bench.locks() &&
           now.selected() == bench.selected() &&
           (replaces_all || now.shared_weights() == bench.shared_weights());
}

void Trials::pursue(std::span<const action::Bind> wanted, const Sandbox& sandbox) {
    const Workbench& bench = sandbox.bench();
    const auto is_wanted = [&](const Trial& trial) {
        return std::ranges::any_of(wanted,
                                   [&](const action::Bind& bind) { return trial.answers(bind, bench); });
    };
    if (running_ && !is_wanted(*running_)) {
        job_->cancel();
        running_.reset();
    }
    collect();
    if (done_.size() > most_trials) {
        done_.erase(std::ranges::find_if_not(done_, is_wanted));
    }
    for (const action::Bind& bind : wanted) {
        if (!job_ && find(bind, bench) == nullptr) {
            running_ = Trial{bind, bench};
            job_.emplace(
                [sandbox, bind](Task& task) { return sandbox.weights_after(bind, bind_for_user, task); });
        }
    }
    if (job_) {
        busy_for(0.1);
    }
}

void Trials::collect() {
    if (!job_ || !job_->ready()) {
        return;
    }
    if (running_) {
        try {
            running_->weights = std::make_shared<const Weights>(job_->take());
        } catch (const std::exception& error) {
            running_->trouble = error.what();
        }
        done_.push_back(*std::exchange(running_, std::nullopt));
    }
    job_.reset();
}

const Trial* Trials::find(const action::Bind& bind, const Workbench& bench) const {
    return find_in(done_, bind, bench);
}

std::optional<float> Trials::share_of(const action::Bind& bind, const Workbench& bench) const {
    return running_ && running_->answers(bind, bench) ? std::optional(job_->share()) : std::nullopt;
}

void Trials::cancel(const action::Bind& bind, const Workbench& bench) {
    if (share_of(bind, bench)) {
        job_->cancel();
        running_.reset();
    }
    done_.push_back({bind, bench, nullptr, "Cancelled."});
}

void Trials::forget(const action::Bind& bind) {
    std::erase_if(done_, [&](const Trial& trial) { return trial.bind == bind; });
}

Binder Trials::binder() const {
    return [trials = done_](const Workbench& bench, const action::Bind& bind, Task& task) {
        const Trial* trial = find_in(trials, bind, bench);
        return trial != nullptr && trial->weights ? *trial->weights : bind_for_user(bench, bind, task);
    };
}

} // namespace weightroom
