#pragma once

// What a graded class comes to, worded once for the Class screen, the report and the feedback.

#include "app/class_faults.h"
#include "app/class_flags.h"
#include "app/class_marks.h"
#include "app/portfolio.h"

namespace weightroom {

/// The student's id, or else their email. May be empty.
const std::string& identity_of(const GradedStudent& student);

/// The lesson's, as judged again.
std::vector<PortfolioAttempt::Criterion> judged_criteria(const Lesson& lesson, const GradedAttempt& attempt);
/// "3 tries at spotting, 2 misses · 1 hint, which cost 0.5 · An answer was shown"
std::string effort_in(const Lesson& lesson, const GradedAttempt& attempt);
/// "Full", "Half", "None", or else as a percentage.
std::string share_in_words(double share);

struct RecalledAnswer {
    std::string circumstances;
    std::string text; ///< Empty when the student did not remember.
};

/// All that one student has answered to one card.
struct StudentAnswers {
    RemarkPlace place;
    std::optional<std::string> in_lesson; ///< In the attempt that counts, or else in the latest that has one.
    bool markable = false;
    std::vector<RecalledAnswer> recalled; ///< In reviews, oldest first.
};

/// `place` names one of its lesson's cards.
StudentAnswers answers_at(const GradedClass& graded, const RemarkPlace& place);

struct CardAnswers {
    std::size_t lesson = 0;
    std::string question; ///< Plain text, as is the model answer.
    std::string model_answer;
    std::vector<StudentAnswers> students;
};

/// The cards that anyone has answered, in the course's order.
std::vector<CardAnswers> answers_by_card(const GradedClass& graded);

/// Who does not fit, a line to a person.
struct RosterFindings {
    std::size_t matched = 0;
    std::vector<std::string> missing;
    std::vector<std::string> unmatched;
    std::vector<std::string> ambiguous;
};

RosterFindings roster_findings(const MarkedClass& marked, const progress::Roster& roster);

} // namespace weightroom
