#include "progress/reviews.h"

namespace weightroom::progress {

ReviewId add_review(Store& store, std::string_view learner, const Review& review) {
    Database& database = store.database();
    database.run(
        "INSERT INTO card_reviews (learner, pack, lesson, card, question, answer, confidence, answered_at) "
        "VALUES ((SELECT id FROM learners WHERE name = ?1), ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        learner, review.card.pack, review.card.lesson, review.card.card, review.question, review.answer,
        static_cast<std::int64_t>(review.confidence), review.answered);
    return database.inserted_id();
}

void rate_review(Store& store, ReviewId review, Rating rating) {
    store.database().run("UPDATE card_reviews SET grade = ?2, rated_at = ?3 WHERE id = ?1 AND grade IS NULL",
                         review, static_cast<std::int64_t>(rating.grade), rating.at);
}

std::vector<Review> reviews_of(Store& store, std::string_view learner) {
    std::vector<Review> reviews;
    for (Rows rows = store.database().query(
             "SELECT id, pack, lesson, card, question, answer, confidence, answered_at, grade, rated_at "
             "FROM card_reviews WHERE learner = (SELECT id FROM learners WHERE name = ?1) ORDER BY id",
             learner);
         rows.next();) {
        Review& review = reviews.emplace_back(Review{.id = rows.integer(0),
                                                     .card = {rows.text(1), rows.text(2), rows.text(3)},
                                                     .question = rows.text(4),
                                                     .answer = rows.text(5),
                                                     .confidence = static_cast<Confidence>(rows.integer(6)),
                                                     .answered = rows.time(7)});
        if (!rows.is_null(8)) {
            review.rating = Rating{static_cast<Grade>(rows.integer(8)), rows.time(9)};
        }
    }
    return reviews;
}

std::vector<LessonAnswer> lesson_answers_of(Store& store, std::string_view learner) {
    std::vector<LessonAnswer> answers;
    // An attempt that two windows went on with is stored twice, with the same first Actions.
    for (Rows rows = store.database().query(
             "SELECT pack, lesson, question, answer, at FROM attempts "
             "JOIN reflections ON reflections.attempt = attempts.id "
             "JOIN actions ON actions.attempt = attempts.id AND number = action "
             "WHERE learner = (SELECT id FROM learners WHERE name = ?1) "
             "GROUP BY pack, lesson, question, answer, at ORDER BY min(reflections.rowid)",
             learner);
         rows.next();) {
        answers.push_back({rows.text(0), rows.text(1), {rows.text(2), rows.text(3)}, rows.time(4)});
    }
    return answers;
}

} // namespace weightroom::progress
