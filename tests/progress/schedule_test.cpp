#include "progress/schedule.h"

#include <doctest/doctest.h>

#include <random>

using namespace weightroom::progress;
using namespace std::chrono;
using enum Grade;

namespace {

const Time start = sys_days(2026y / March / 1) + 9h;

/// A card that is rated whenever it is due.
struct Card {
    Interval rate_at(Grade grade, Time at) {
        log.push_back({grade, at});
        due = schedule_of(log, at).due;
        return due - at;
    }
    Interval rate(Grade grade) { return rate_at(grade, due); }

    std::vector<Rating> log;
    Time due = start;
};

Card after(std::initializer_list<Grade> grades) {
    Card card;
    for (const Grade grade : grades) {
        card.rate(grade);
    }
    return card;
}

} // namespace

TEST_CASE("reviews made when due give the published intervals of FSRS-6") {
    Card card;
    std::vector<long> intervals;
    for (const Grade grade :
         {good, good, good, good, good, good, again, again, good, good, good, good, good}) {
        intervals.push_back(floor<days>(card.rate(grade)).count());
    }
    CHECK(intervals == std::vector<long>{0, 2, 11, 46, 163, 498, 0, 0, 2, 4, 7, 12, 21});
}

TEST_CASE("reviews at set gaps give the published stability and difficulty") {
    std::vector<Rating> log{{again, start}};
    for (const int gap : {0, 1, 3, 8, 21}) {
        log.push_back({good, log.back().at + days(gap)});
    }
    const Memory memory = schedule_of(log, log.back().at).memory;
    CHECK(std::abs(memory.stability - 53.6269) < 1e-4);
    CHECK(std::abs(memory.difficulty - 6.3575) < 1e-4);
}

TEST_CASE("a card is learnt in steps of 1 and 10 minutes, and relearnt in one of 10") {
    CHECK(schedule_of({}, start).due == start);
    CHECK(after({}).rate(again) == 1min);
    CHECK(after({}).rate(hard) == 330s);
    CHECK(after({}).rate(good) == 10min);
    CHECK(after({}).rate(easy) == days(8)); // w3 is 8.2956.
    CHECK(after({good}).rate(again) == 1min);
    CHECK(after({good}).rate(hard) == 10min);
    CHECK(after({good, again}).rate(good) == 10min);
    CHECK(after({good, good}).rate(again) == 10min);
    CHECK(after({good, good, again}).rate(hard) == 15min);
    CHECK(after({good, good, again}).rate(good) == days(1));
}

TEST_CASE("Hard and Easy scale the growth of stability by their weights") {
    const auto growth = [](Grade grade) {
        const Card card = after({good, good, grade});
        return schedule_of(card.log, card.due).memory.stability - 2.3065;
    };
    CHECK(growth(hard) / growth(good) == doctest::Approx(0.6014));
    CHECK(growth(easy) / growth(good) == doctest::Approx(1.8729));
}

TEST_CASE("a clock that slips back by hours changes nothing") {
    Card card = after({good, good, good});
    const Time slipped = card.log.back().at - 5h;
    CHECK(schedule_of(card.log, slipped).due == card.due);
    CHECK(card.rate_at(good, slipped) == days(11)); // As for a second review on the same day.
}

TEST_CASE("a clock set years back keeps what was learnt, and putting it right earns nothing") {
    Card card = after({good, good, good, good});
    const Time truly_due = card.due;
    const Time long_ago = sys_days(2000y / January / 1);
    CHECK(schedule_of(card.log, long_ago).due == long_ago);
    CHECK(card.rate_at(good, long_ago) == days(46));
    CHECK(schedule_of(card.log, truly_due).due <= truly_due);
    // 163 days had the clock never moved. The extra Good only eases the difficulty a hair.
    const auto next = floor<days>(card.rate_at(good, truly_due)).count();
    CHECK(next >= 163);
    CHECK(next <= 165);
}

TEST_CASE("a review made under a clock years ahead loses no card once the clock is put right") {
    Card card = after({good, good, good});
    const Time today = card.log.back().at + days(1);
    REQUIRE(card.rate_at(easy, today + years(10)) > years(1));
    for (const Time now : {today, today + days(400)}) {
        CHECK(schedule_of(card.log, now).due == now);
    }
    // No further than if that Easy had been given on time.
    Card on_time = after({good, good, good, easy});
    const Interval interval = card.rate_at(good, today);
    CHECK(interval >= days(11));
    CHECK(interval <= on_time.rate_at(good, on_time.log.back().at + days(1)));
}

TEST_CASE("whatever the clock does, the state is sound and a card stays away for just what its button said") {
    std::mt19937 random(5);
    const std::array<Interval, 5> leaps{1min, 20h, days(9), days(400), years(30)};
    for (int run = 0; run < 100; ++run) {
        Card card;
        Time now = start;
        for (int review = 0; review < 20; ++review) {
            now += leaps[random() % leaps.size()] * (random() % 2 == 0 ? 1 : -1);
            const Grade grade = all_grades[random() % 4];
            const Interval promised = interval_after(card.log, grade, now);
            REQUIRE(card.rate_at(grade, now) == promised);
            const Memory memory = schedule_of(card.log, now).memory;
            REQUIRE(promised >= 1min);
            REQUIRE((std::isfinite(memory.stability) && memory.stability >= 0.001));
            REQUIRE((memory.difficulty >= 1 && memory.difficulty <= 10));
        }
    }
}
