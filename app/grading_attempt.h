#pragma once

// One attempt of a hand-in, judged again. app/grading.cpp makes a class of these.

#include "app/grading.h"
#include "exercises/rejudging.h"

namespace weightroom {

/// With what is needed only until the class has been put together.
struct JudgedWork {
    const Lesson* lesson = nullptr;
    GradedAttempt attempt;
    /// For each Action, a hash of all up to it, and of their times. It tells whether another copy of the
    /// attempt goes on from this.
    std::vector<std::size_t> trail;
    std::optional<std::size_t> fingerprint; ///< See `Rejudged`.
};

/// Throws only Cancelled. It leaves the task's share alone.
JudgedWork judge_work(const progress::HandIn& hand_in, std::size_t work,
                      const std::shared_ptr<const Lesson>& lesson, const Marking& marking, Rejudger& rejudger,
                      Task& task);

} // namespace weightroom
