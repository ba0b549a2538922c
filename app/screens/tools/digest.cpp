// The figures that the rows show of the weights, kept up with each edit.

#include <algorithm>

#include "app/screens/tools/rows.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

/// In whole numbers, so that taking a row off again leaves no trace of it.
void tally(std::vector<std::int64_t>& shared, const Influences& row, JointId joint, std::int64_t sign) {
    constexpr float parts_in_one = 1 << 30;
    if (const float own = weight_of(row, joint); own > 0) {
        for (const Influence& other : row) {
            shared[other.joint] +=
                sign * static_cast<std::int64_t>(std::ceil(saturated(own * other.weight) * parts_in_one));
        }
    }
}

std::vector<JointId> most_shared_first(const std::vector<std::int64_t>& shared, JointId joint) {
    std::vector<JointId> joints;
    for (JointId other = 0; other < static_cast<JointId>(shared.size()); ++other) {
        if (other != joint && shared[other] > 0) {
            joints.push_back(other);
        }
    }
    std::ranges::stable_sort(joints, std::greater{}, [&](JointId other) { return shared[other]; });
    return joints;
}

} // namespace

const ToolScratch::Digest& digest_of(Desk& desk) {
    const Workbench& bench = desk.bench();
    ToolScratch::Digest& digest = desk.scratch.digest;
    const std::shared_ptr<const Weights> before = std::exchange(digest.weights, bench.shared_weights());
    const bool new_weights = before != digest.weights;
    if (new_weights || digest.selected != bench.selected()) {
        digest.selected = bench.selected();
        digest.mean = digest.selected.empty() ? Influences{} : sample_selection(bench);
        std::ranges::stable_sort(digest.mean, std::greater{}, &Influence::weight);
    }
    const bool afresh = std::exchange(digest.joint, desk.state.painted_joint) != desk.state.painted_joint ||
                        !before || before->size() != bench.weights().size() ||
                        digest.shared.size() != bench.body().skeleton.size();
    if (afresh) {
        digest.shared.assign(bench.body().skeleton.size(), 0);
        for (const Influences& row : bench.weights()) {
            tally(digest.shared, row, digest.joint, 1);
        }
    } else if (new_weights) {
        for (const VertexId vertex : bench.weights().rows_unlike(*before)) {
            tally(digest.shared, (*before)[vertex], digest.joint, -1);
            tally(digest.shared, bench.weights()[vertex], digest.joint, 1);
        }
    }
    if (afresh || new_weights) {
        digest.neighbours = most_shared_first(digest.shared, digest.joint);
    }
    return digest;
}

} // namespace weightroom
