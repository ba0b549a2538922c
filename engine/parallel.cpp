#include "engine/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace weightroom {

void for_each_range(std::size_t count, std::size_t grain, const RangeWork& work) {
    if (count > grain && thread_count() > 1) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                          [&](const auto& range) { work(range.begin(), range.end()); });
    } else if (count > 0) {
        work(0, count);
    }
}

void side_by_side(const std::function<void()>& one, const std::function<void()>& other) {
    tbb::parallel_invoke(one, other);
}

std::size_t thread_count() {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism,
                                    std::max(threads, thread_count()));
    tbb::task_arena(static_cast<int>(threads)).execute(work);
}

} // namespace weightroom
