#include "engine/bind/columns.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/parallel.h"

namespace weightroom {

std::vector<Column> columns_of(const Weights& rows) {
    std::vector<Column> columns;
    for (PointId point = 0; point < rows.size(); ++point) {
        for (const auto& [joint, weight] : rows[point]) {
            columns.resize(std::max<std::size_t>(columns.size(), joint + 1U));
            columns[joint].push_back({point, weight});
        }
    }
    return columns;
}

Weights solve_each_joint(std::size_t joints, const std::function<Column(JointId)>& solve,
                         const Weights& fallback, const TaskPart& stage) {
    std::vector<Column> columns(joints);
    std::atomic<std::size_t> done = 0;
    tbb::parallel_for(std::size_t{0}, joints, [&](std::size_t joint) {
        stage.report(done, joints);
        columns[joint] = solve(static_cast<JointId>(joint));
        ++done;
    });
    Weights rows(fallback.size());
    for (std::size_t joint = 0; joint < joints; ++joint) {
        for (const auto& [point, weight] : columns[joint]) {
            rows[point].push_back({static_cast<JointId>(joint), weight});
        }
    }
    for_each_item(rows.size(), [&](PointId point) {
        if (rows[point].empty()) {
            rows[point] = fallback[point];
        }
        normalize(rows[point]);
    });
    return rows;
}

} // namespace weightroom
