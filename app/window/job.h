#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

#include "app/window/display.h"
#include "engine/task.h"

namespace weightroom {

/// Slow work on a thread of its own, which wakes the window when it ends. Destroying it cancels the work and
/// waits for that.
template <typename Result>
class Job {
public:
    explicit Job(std::function<Result(Task&)> work) {
        std::packaged_task<Result(Task&)> packaged(std::move(work));
        result_ = packaged.get_future();
        thread_ = std::jthread([this, run = std::move(packaged)]() mutable {
            run(task_);
            Display::wake();
        });
    }
    ~Job() { task_.cancel(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    bool ready() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    float share() const { return task_.share(); }
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    }
    void cancel() {
        cancelled_ = true;
        task_.cancel();
    }

    /// Once only. Waits, and throws what the work threw; or Cancelled, even if the work outran the request.
    Result take() {
        Result result = result_.get();
        if (cancelled_) {
            throw Cancelled();
        }
        return result;
    }

private:
    Task task_;
    bool cancelled_ = false;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::future<Result> result_;
    std::jthread thread_; // Last, so that it is joined before the rest goes.
};

/// Work that ends sooner than this, in seconds, shows no progress: a bar would only flicker.
inline constexpr double unnoticed_wait = 0.3;

} // namespace weightroom
