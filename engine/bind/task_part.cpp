#include "engine/bind/task_part.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace weightroom {

void for_each_index(std::size_t count, const TaskPart& stage,
                    const std::function<void(std::uint32_t)>& work) {
    constexpr std::size_t batch = 16384;
    for (std::size_t first = 0; first < count; first += batch) {
        stage.report(first, count);
        tbb::parallel_for(first, std::min(first + batch, count),
                          [&](std::size_t index) { work(static_cast<std::uint32_t>(index)); });
    }
}

} // namespace weightroom
