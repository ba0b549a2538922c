#include "app/class_digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/text.h"

namespace weightroom {
namespace {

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
