#pragma once

// What a learner has answered to the reflection cards, in lessons and in reviews.

#include "progress/confidence.h"
#include "progress/schedule.h"
#include "progress/store.h"

namespace weightroom::progress {

using ReviewId = std::int64_t;

struct CardKey {
    std::string pack;
    std::string lesson;
    std::string card;
    auto operator<=>(const CardKey&) const = default;
};

/// One answer from memory. It keeps its question, since a pack may change or go.
struct Review {
    ReviewId id = 0;
    CardKey card;
    std::string question;
    std::string answer; ///< Empty when the learner did not remember.
    Confidence confidence{};
    Time answered;
    std::optional<Rating> rating; ///< Nothing until the learner has rated it.
};

/// A reflection that was written in a lesson.
struct LessonAnswer {
    std::string pack;
    std::string lesson;
    Reflection reflection;
    Time answered;
};

/// Stores all but the id and the rating, and returns the id. The learner has an attempt already.
ReviewId add_review(Store& store, std::string_view learner, const Review& review);
/// The first rating stands, should two windows rate one answer.
void rate_review(Store& store, ReviewId review, Rating rating);

/// Both in the order that they were stored.
std::vector<Review> reviews_of(Store& store, std::string_view learner);
std::vector<LessonAnswer> lesson_answers_of(Store& store, std::string_view learner);

} // namespace weightroom::progress
