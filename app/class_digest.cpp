#include "app/class_digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

std::string person_in_words(const std::string& name, const std::string& id, const std::string& email) {
    const std::string& other = id.empty() ? email : id;
    return other.empty() || name.empty() ? name + other : fmt::format("{} ({})", name, other);
}

} // namespace

const std::string& identity_of(const GradedStudent& student) {
    return student.who.student_id.empty() ? student.who.email : student.who.student_id;
}

std::vector<PortfolioAttempt::Criterion> judged_criteria(const Lesson& lesson, const GradedAttempt& attempt) {
    std::vector<PortfolioAttempt::Criterion> criteria;
    criteria.reserve(lesson.criteria.size());
    for (const Criterion criterion : lesson.criteria) {
        criteria.push_back(
            {std::string(title_of(criterion)), std::ranges::count(attempt.judged.met, criterion) > 0});
    }
    return criteria;
}

std::string effort_in(const Lesson& lesson, const GradedAttempt& attempt) {
    const auto misses = static_cast<std::size_t>(std::ranges::count(attempt.spots, false, &SpotTaken::right));
    const auto hints = static_cast<std::size_t>(std::max(attempt.judged.hints, 0));
    Achievement unaided = attempt.judged;
    unaided.hints = 0;
    const double cost = attempt.gradable ? mark_for(lesson, {}, unaided) - attempt.mark : 0;
    return fmt::format("{}{}{}{}",
                       attempt.spots.empty() ? ""
                                             : fmt::format("{} at spotting, {} · ",
                                                           counted(attempt.spots.size(), "try", "tries"),
                                                           counted(misses, "miss", "misses")),
                       hints > 0 ? counted(hints, "hint", "hints") : "No hints",
                       cost > 0 ? ", which cost " + mark_in_words(cost) : "",
                       attempt.judged.with_help ? " · An answer was shown" : "");
}

std::string share_in_words(double share) {
    const long percent = std::lround(100 * share);
    return percent == 100  ? "Full"
           : percent == 50 ? "Half"
           : percent == 0  ? "None"
                           : fmt::format("{}%", percent);
}

StudentAnswers answers_at(const GradedClass& graded, const RemarkPlace& place) {
    const GradedStudent& student = graded.students[place.student];
    const Lesson& lesson = *graded.lessons[place.lesson];
    StudentAnswers answers{.place = place};
    if (place.card == lesson.cards.front().id) {
        const GradedLesson& work = student.lessons[place.lesson];
        for (const GradedAttempt& attempt : work.attempts) {
            if (!attempt.reflections.empty()) {
                answers.in_lesson = attempt.reflections.back().answer;
            }
        }
        if (const progress::Reflection* counted = markable_answer(work)) {
            answers.in_lesson = counted->answer;
            answers.markable = marked_card(lesson) != nullptr;
        }
    }
    for (const progress::Review& review : student.reviews) {
        if (review.card.card == place.card && review.card.lesson == lesson.id &&
            review.card.pack == lesson.pack) {
            answers.recalled.push_back(
                {"From memory, " + circumstances_of({.at = review.answered, .review = review}),
                 review.answer});
        }
    }
    return answers;
}

std::vector<CardAnswers> answers_by_card(const GradedClass& graded) {
    std::vector<CardAnswers> cards;
    for (std::size_t lesson = 0; lesson < graded.lessons.size(); ++lesson) {
        for (const ReflectionCard& card : graded.lessons[lesson]->cards) {
            CardAnswers entry{lesson, plain_words(card.question), plain_words(card.answer), {}};
            for (std::size_t student = 0; student < graded.students.size(); ++student) {
                StudentAnswers answers = answers_at(graded, {student, lesson, card.id});
                if (answers.in_lesson || !answers.recalled.empty()) {
                    entry.students.push_back(std::move(answers));
                }
            }
            if (!entry.students.empty()) {
                cards.push_back(std::move(entry));
            }
        }
    }
    return cards;
}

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

RosterFindings roster_findings(const MarkedClass& marked, const progress::Roster& roster) {
    const std::vector<progress::GradebookStudent> students = marked.gradebook().students;
    const progress::RosterMatch match = progress::match_roster(roster, students);
    RosterFindings findings;
    for (const std::size_t index : match.missing) {
        const progress::RosterRow& row = roster.rows[index];
        findings.missing.push_back(person_in_words(row.name, row.id, row.email));
    }
    for (std::size_t index = 0; index < students.size(); ++index) {
        const progress::RosterPlace& place = match.students[index];
        const progress::GradebookStudent& student = students[index];
        if (place.row) {
            ++findings.matched;
        } else {
            (place.fit == progress::RosterFit::ambiguous ? findings.ambiguous : findings.unmatched)
                .push_back(person_in_words(student.name, student.id, student.email) + ". " + place.why);
        }
    }
    return findings;
}

} // namespace weightroom
