#pragma once

// What an attempt is worth, and which of a student's attempts counts.

#include <optional>
#include <span>
#include <vector>

#include "exercises/lesson.h"
#include "exercises/record.h"

namespace weightroom {

/// One click that counted as a try.
struct SpotTaken {
    FaultKind named = FaultKind::pinch;
    std::optional<FaultKind> actual; ///< The fault that was there to be found. Nothing for the wrong place.
    bool right = false;              ///< Not always `named == actual`: a candy wrapper is a pinch too.
};

/// One kind of fault that an attempt held, and the most that the learner made of any of that kind.
struct FaultMet {
    FaultKind kind = FaultKind::pinch;
    Discovery discovery = Discovery::hidden;
};

/// An attempt as it stood when it was first complete, or else as it was left.
struct Achievement {
    std::vector<Criterion> met; ///< In the lesson's order.
    bool complete = false;
    int hints = 0;
    bool with_help = false; ///< A fault or an answer was shown.
    bool begun = false;     ///< It got beyond the bind.
};

/// The lesson's marks, shared equally among its criteria, less what the hints cost. To two decimal places,
/// and never below 0.
double mark_for(const Lesson& lesson, const Marking& marking, const Achievement& achievement);

struct MarkedTry {
    double mark = 0;
    bool begun = false;
    bool gradable = true;
};

/// Which counts, of attempts that are oldest first. One that was opened and left gives way to any that was
/// begun, and the earliest wins a tie. Nothing when none is gradable.
std::optional<std::size_t> counted_try(std::span<const MarkedTry> tries, Marking::Counts counts);

} // namespace weightroom
