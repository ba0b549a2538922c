#include "app/class_faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"

namespace weightroom {
namespace {

std::string times_in_words(int times) {
    return times == 1 ? "once" : times == 2 ? "twice" : fmt::format("{} times", times);
}

class FaultCounter {
public:
    void add(const GradedAttempt& attempt) {
        for (const SpotTaken& spot : attempt.spots) {
            astray_ += !spot.right && !spot.actual ? 1 : 0;
            if (!spot.right && spot.actual && *spot.actual != spot.named) {
                confuse(*spot.actual, spot.named);
            }
        }
        // Once enough are spotted the rest need not be; and who never clicked has not missed anything.
        const bool gave_up =
            !attempt.spots.empty() && std::ranges::all_of(attempt.faults, [](const FaultMet& fault) {
                return fault.discovery == Discovery::hidden;
            });
        bool hunted = false;
        for (const FaultMet& fault : attempt.faults) {
            if (fault.discovery == Discovery::hidden && !gave_up) {
                continue;
            }
            const bool misnamed = std::ranges::any_of(attempt.spots, [&](const SpotTaken& spot) {
                return !spot.right && spot.actual == fault.kind;
            });
            FaultStanding& standing = of(fault.kind);
            standing.lessons.count(fault.discovery == Discovery::spotted && !misnamed);
            standing.shown += fault.discovery == Discovery::shown ? 1 : 0;
            standing.not_found += fault.discovery == Discovery::hidden ? 1 : 0;
            hunted = true;
        }
        scripted_ += hunted && attempt.header.scripted ? 1U : 0U;
    }

    void add(const progress::DrillAnswer& drill) {
        if (const auto kind = value_named(all_fault_kinds, drill.planted)) {
            of(*kind).drills.count(drill.right);
            const auto named = value_named(all_fault_kinds, drill.answered);
            if (!drill.right && named != kind) {
                confuse(*kind, named);
            }
        }
    }

    ClassFaults result() const {
        ClassFaults faults{.reading =
                               "In a lesson a fault is right when it was found unaided and never misnamed. "
                               "Every attempt and every drill round counts."};
        for (auto [kind, standing] : kinds_) {
            std::ranges::stable_sort(standing.taken_for, std::ranges::greater{}, &FaultConfusion::times);
            faults.kinds.push_back(std::move(standing));
        }
        std::ranges::stable_sort(faults.kinds, {}, [](const FaultStanding& standing) {
            return Tally{standing.lessons.right + standing.drills.right,
                         standing.lessons.total + standing.drills.total}
                .share();
        });
        if (astray_ > 0) {
            faults.reading += fmt::format(" A click found no fault {}.", times_in_words(astray_));
        }
        if (scripted_ > 0) {
            faults.reading +=
                fmt::format(" {} scripted.", counted(scripted_, "attempt was", "attempts were"));
        }
        return faults;
    }

private:
    FaultStanding& of(FaultKind kind) {
        return kinds_.try_emplace(kind, FaultStanding{.kind = kind}).first->second;
    }

    void confuse(FaultKind actual, std::optional<FaultKind> named) {
        std::vector<FaultConfusion>& list = of(actual).taken_for;
        const auto found = std::ranges::find(list, named, &FaultConfusion::named);
        ++(found != list.end() ? *found : list.emplace_back(FaultConfusion{named, 0})).times;
    }

    std::map<FaultKind, FaultStanding> kinds_;
    int astray_ = 0;
    std::size_t scripted_ = 0;
};

} // namespace

std::string FaultStanding::misses_in_words() const {
    return fmt::format("{}{}{}", shown > 0 ? "Shown by a hint " + times_in_words(shown) : "",
                       shown > 0 && not_found > 0 ? " · " : "",
                       not_found > 0 ? "Left unfound " + times_in_words(not_found) : "");
}

std::string FaultStanding::confusions_in_words() const {
    std::string words;
    for (const auto& [named, times] : taken_for) {
        words += fmt::format("{}{} {}", words.empty() ? "Taken for " : ", ",
                             named ? title_of(*named) : "nothing wrong", times_in_words(times));
    }
    return words;
}

ClassFaults faults_of(const GradedClass& graded) {
    FaultCounter counter;
    for (const GradedStudent& student : graded.students) {
        for (const GradedLesson& work : student.lessons) {
            for (const GradedAttempt& attempt : work.attempts) {
                counter.add(attempt);
            }
        }
        for (const progress::DrillAnswer& drill : student.drills) {
            counter.add(drill);
        }
    }
    return counter.result();
}

} // namespace weightroom
