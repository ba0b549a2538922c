#pragma once

// When a card comes back: FSRS-6, with short steps while a card is learnt or relearnt, and no fuzz. A card's
// state is never stored. It is worked out from its ratings, so it mends itself when a wrong clock is put
// right.

#include <array>

#include "progress/records.h"

namespace weightroom::progress {

using Interval = Time::duration;

enum class Grade : std::uint8_t { again = 1, hard, good, easy };
inline constexpr std::array all_grades{Grade::again, Grade::hard, Grade::good, Grade::easy};

/// "Again"
std::string_view title_of(Grade grade);

struct Rating {
    Grade grade = Grade::good;
    Time at; ///< By the clock of that moment, which may have been wrong.
};

enum class Phase : std::uint8_t { unseen, learning, review, relearning };

struct Memory {
    Phase phase = Phase::unseen;
    std::size_t step = 0;  ///< Among the short steps of learning or relearning.
    double stability = 0;  ///< The days in which the chance of recall falls to 90 %.
    double difficulty = 0; ///< From 1 to 10.
    Interval interval{};   ///< From the last rating to the next.
};

struct Schedule {
    Memory memory;
    Time due;
};

/// `log` is in the order that the ratings were made, whatever their times say. A card with none is due now,
/// and so is one whose last rating lies more than a day in the future. docs/review.md has the rules for a
/// wrong clock.
Schedule schedule_of(std::span<const Rating> log, Time now);

/// How long the card would stay away if it were given that grade now.
Interval interval_after(std::vector<Rating> log, Grade grade, Time now);

} // namespace weightroom::progress
