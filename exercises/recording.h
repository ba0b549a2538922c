#pragma once

// What comes of an author solving their lesson once: its solution, its worked example and its thresholds.

#include "exercises/attempt.h"
#include "exercises/solution_text.h"

namespace weightroom {

struct RecordedExample {
    Variant variant;     ///< With no files.
    std::string painted; ///< The text of its `spoiling`.
    std::vector<SolutionLine> lines;
    bool mirrored = false; ///< Otherwise the solution failed on the other side, and this is the same variant.
};

struct Recording {
    std::vector<SolutionLine> lines;
    Thresholds thresholds; ///< Which the solution meets with room to spare.
    std::optional<RecordedExample> example;
};

/// What the author did, less the hints, misses, idle poses and undone edits. Throws InputError unless that
/// completes the fresh attempt.
Recording record_solution(const Attempt& fresh, const std::vector<Action>& done, bool with_example,
                          Task& task);

} // namespace weightroom
