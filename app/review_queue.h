#pragma once

// Where the packs' reflection cards meet a learner's answers and the schedule. A lesson's cards join once its
// reflection has been answered. Everything throws InputError when the store cannot be read.

#include <memory>

#include "app/in_words.h"
#include "exercises/lesson.h"
#include "progress/reviews.h"

namespace weightroom {

class Course;

struct PastAnswer {
    std::string question; ///< As it was worded then.
    std::string text;
    progress::Time at;
    std::optional<progress::Review> review; ///< Nothing for the answer that was given in the lesson.
};

/// One card, and all that a learner has done with it.
struct DueCard {
    /// Null once the card has left the course. It is then never due, and has no model answer.
    std::shared_ptr<const Lesson> lesson;
    ReflectionCard card; ///< Ready to show: the question is plain text, and the answer Markdown.
    progress::CardKey key;
    std::vector<PastAnswer> answers; ///< Those from the lesson, then those from reviews, each oldest first.
    progress::Schedule schedule;

    bool is_due(progress::Time now) const { return lesson && schedule.due <= now; }
    const std::string& lesson_title() const { return lesson ? lesson->title : key.lesson; }
    std::vector<progress::Rating> ratings() const;
};

/// The soonest due first, and last those that have left the course.
std::vector<DueCard> cards_of(progress::Store& store, const std::vector<Pack>& packs,
                              std::string_view learner, progress::Time now);
std::vector<DueCard> cards_of(Course& course, progress::Time now);

/// When the next card that is not yet due will be. Nothing when there is no such card.
std::optional<progress::Time> next_due(const std::vector<DueCard>& cards, progress::Time now);

} // namespace weightroom
