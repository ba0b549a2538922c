#pragma once

// What a saved attempt came to, read without its character, its weights or its lesson.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exercises/record.h"

namespace weightroom {

/// Whether a fault or an answer has been shown to the learner.
bool was_helped(const Record& record);

struct AttemptResults {
    std::optional<Measure> before;
    std::optional<Measure> after;
    int tries = 0; ///< At spotting.
    int misses = 0;
    int wrong_choices = 0;
    int hints = 0;
    bool with_help = false;
    std::vector<std::string> deliberate; ///< The reason given for each part that was marked so.
};

/// Of what `save_state` wrote. Nothing when that is damaged or from a newer version.
std::optional<AttemptResults> results_in(std::string_view state);

/// The kind that a stored `spot` Action named.
std::optional<FaultKind> kind_named_in(std::string_view spot);

} // namespace weightroom
