// The formulas and default parameters of FSRS-6, as published by the Open Spaced Repetition project.

#include "progress/schedule.h"

#include <algorithm>
#include <cmath>

namespace weightroom::progress {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

constexpr std::array w{0.212,  1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001,  1.8722, 0.1666, 0.796,
                       1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542};

constexpr double target_retention = 0.9;
constexpr double least_stability = 0.001; // Days.
/// A hundred years, so that no date overflows.
constexpr double longest_interval_days = 36500;
constexpr std::array<Interval, 2> learning_steps{1min, 10min};
constexpr std::array<Interval, 1> relearning_steps{10min};

/// A clock that steps back by no more than this has had its time zone or its drift put right. Elapsed time
/// counts in whole days, so that hardly matters, and the ratings are taken at their word.
constexpr Interval clock_slack = days(1);

double number_of(Grade grade) {
    return static_cast<double>(grade);
}

/// The F of the forgetting curve, which makes recall 90 % likely after S days.
double curve_factor() {
    return std::pow(0.9, -1 / w[20]) - 1;
}

double retrievability(double stability, double elapsed_days) {
    return std::pow(1 + curve_factor() * elapsed_days / stability, -w[20]);
}

Interval long_interval(double stability) {
    const double exact = stability / curve_factor() * (std::pow(target_retention, -1 / w[20]) - 1);
    return days(std::lround(std::clamp(exact, 1.0, longest_interval_days)));
}

/// Not yet clamped.
double first_difficulty(Grade grade) {
    return w[4] - std::exp(w[5] * (number_of(grade) - 1)) + 1;
}

double later_difficulty(double difficulty, Grade grade) {
    const double moved = difficulty - w[6] * (number_of(grade) - 3) * (10 - difficulty) / 9;
    return w[7] * first_difficulty(Grade::easy) + (1 - w[7]) * moved;
}

double later_stability(const Memory& memory, Grade grade, days elapsed) {
    const double s = memory.stability;
    const double d = memory.difficulty;
    if (elapsed < days(1)) {
        const double factor = std::exp(w[17] * (number_of(grade) - 3 + w[18])) * std::pow(s, -w[19]);
        return s * (grade >= Grade::good ? std::max(factor, 1.0) : factor);
    }
    const double faded = 1 - retrievability(s, static_cast<double>(elapsed.count()));
    if (grade == Grade::again) {
        return std::min(w[11] * std::pow(d, -w[12]) * (std::pow(s + 1, w[13]) - 1) * std::exp(w[14] * faded),
                        s / std::exp(w[17] * w[18]));
    }
    const double ease = grade == Grade::hard ? w[15] : grade == Grade::easy ? w[16] : 1;
    return s * (1 + std::exp(w[8]) * (11 - d) * std::pow(s, -w[9]) * std::expm1(w[10] * faded) * ease);
}

/// Moves the card along its short steps, or off their end into review.
void take_step(Memory& memory, Grade grade, std::span<const Interval> steps) {
    memory.step = grade == Grade::again ? 0 : grade == Grade::good ? memory.step + 1 : memory.step;
    if (grade == Grade::easy || memory.step == steps.size()) {
        memory.phase = Phase::review;
        memory.step = 0;
    } else if (grade == Grade::hard && memory.step == 0) {
        // Between what Again and Good would give.
        memory.interval = (steps[0] + (steps.size() > 1 ? steps[1] : 2 * steps[0])) / 2;
    } else {
        memory.interval = steps[memory.step];
    }
}

Memory rated(const Memory& before, Grade grade, Interval elapsed) {
    Memory after = before;
    if (before.phase == Phase::unseen) {
        after.phase = Phase::learning;
        after.stability = w[static_cast<std::size_t>(grade) - 1];
        after.difficulty = first_difficulty(grade);
    } else {
        after.stability = later_stability(before, grade, std::chrono::floor<days>(elapsed));
        after.difficulty = later_difficulty(before.difficulty, grade);
    }
    after.stability = std::max(after.stability, least_stability);
    after.difficulty = std::clamp(after.difficulty, 1.0, 10.0);

    if (after.phase == Phase::review && grade == Grade::again) {
        after.phase = Phase::relearning;
    }
    if (after.phase == Phase::learning) {
        take_step(after, grade, learning_steps);
    } else if (after.phase == Phase::relearning) {
        take_step(after, grade, relearning_steps);
    }
    if (after.phase == Phase::review) {
        after.interval = long_interval(after.stability);
    }
    return after;
}

/// The time from the latest earlier rating that is not dated well after this one.
Interval gap_before(std::span<const Rating> log, std::size_t index) {
    std::optional<Time> latest;
    for (const Rating& earlier : log.first(index)) {
        if (earlier.at <= log[index].at + clock_slack) {
            latest = std::max(earlier.at, latest.value_or(earlier.at));
        }
    }
    return latest ? std::max(Interval{}, log[index].at - *latest) : Interval{};
}

/// Whether the clock has been well behind the rating since it was made. One of the two times is wrong, and
/// nothing says which.
bool in_doubt(std::span<const Rating> log, std::size_t index, Time now) {
    const Time floor = log[index].at - clock_slack;
    return now < floor ||
           std::ranges::any_of(log.subspan(index), [&](const Rating& later) { return later.at < floor; });
}

} // namespace

std::string_view title_of(Grade grade) {
    constexpr std::array titles{"Again", "Hard", "Good", "Easy"};
    return titles[static_cast<std::size_t>(grade) - 1];
}

Schedule schedule_of(std::span<const Rating> log, Time now) {
    Memory memory;
    for (std::size_t index = 0; index < log.size(); ++index) {
        // A card recalled after years would go away for years, so a doubtful gap counts as on time at most.
        const Interval gap = gap_before(log, index);
        memory =
            rated(memory, log[index].grade, in_doubt(log, index, now) ? std::min(gap, memory.interval) : gap);
    }
    const bool dated = !log.empty() && !in_doubt(log, log.size() - 1, now);
    return {memory, dated ? log.back().at + memory.interval : now};
}

Interval interval_after(std::vector<Rating> log, Grade grade, Time now) {
    log.push_back({grade, now});
    return schedule_of(log, now).memory.interval;
}

} // namespace weightroom::progress
