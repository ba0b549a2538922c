#pragma once

#include <cstdint>
#include <functional>

#include "engine/task.h"

namespace weightroom {

/// A stretch of a task's progress.
struct TaskPart {
    Task& task;
    float from = 0;
    float to = 1;

    void report(std::size_t done, std::size_t count) const {
        task.report(from + (to - from) * static_cast<float>(done) / static_cast<float>(count));
    }
    TaskPart part(float start, float end) const {
        return {task, from + (to - from) * start, from + (to - from) * end};
    }
};

/// Runs `work` for each index below `count` on all cores, reporting between batches.
void for_each_index(std::size_t count, const TaskPart& stage, const std::function<void(std::uint32_t)>& work);

} // namespace weightroom
