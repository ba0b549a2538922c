#include "progress/drills.h"

#include <algorithm>
#include <map>

#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

CheckScores scores_in(const std::vector<DrillAnswer>& answers) {
    std::map<int, std::vector<DrillAnswer>> sittings;
    for (const DrillAnswer& answer : answers) {
        if (answer.check) {
            sittings[answer.check->number].push_back(answer);
        }
    }
    CheckScores scores;
    for (const auto& [number, rounds] : sittings) {
        if (std::ssize(rounds) < check_rounds) {
            scores.answered = static_cast<int>(rounds.size());
            break;
        }
        const CheckSitting sitting{number};
        const auto right = static_cast<int>(std::ranges::count_if(rounds, &DrillAnswer::right));
        (sitting.stage() == CheckStage::before ? scores.before : scores.after) =
            CheckScore{sitting, right, rounds.back().at, rounds};
        scores.next = {number + 1};
    }
    return scores;
}

} // namespace

std::vector<DrillAnswer> every_drill_answer(Store& store, std::string_view learner) {
    std::vector<DrillAnswer> answers;
    for (Rows rows = store.database().query(
             "SELECT at, model, seed, planted, strength, answered, correct, confidence, taken, sitting "
             "FROM drill_answers JOIN learners ON learners.id = learner WHERE name = ?1 "
             "ORDER BY drill_answers.id",
             learner);
         rows.next();) {
        answers.push_back({.at = rows.time(0),
                           .model = rows.text(1),
                           .seed = rows.integer(2),
                           .planted = rows.text(3),
                           .strength = rows.text(4),
                           .answered = rows.text(5),
                           .right = rows.integer(6) != 0,
                           .confidence = static_cast<Confidence>(rows.integer(7)),
                           .taken = std::chrono::milliseconds(rows.integer(8)),
                           .check = rows.is_null(9)
                                        ? std::nullopt
                                        : std::optional(CheckSitting{static_cast<int>(rows.integer(9))})});
    }
    return answers;
}

void insert_drill_answer(Database& database, std::string_view learner, const DrillAnswer& answer) {
    database.run(
        "INSERT INTO drill_answers "
        "(learner, at, model, seed, planted, strength, answered, correct, confidence, taken, sitting) "
        "SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, nullif(?11, 0) FROM learners WHERE name = ?1 "
        "ON CONFLICT DO NOTHING",
        learner, answer.at, answer.model, answer.seed, answer.planted, answer.strength, answer.answered,
        std::int64_t{answer.right ? 1 : 0}, static_cast<std::int64_t>(answer.confidence),
        std::int64_t{answer.taken.count()}, std::int64_t{answer.check ? answer.check->number : 0});
}

void add_drill_answer(Store& store, std::string_view learner, const DrillAnswer& answer) {
    Database& database = store.database();
    Transaction transaction(database, Transaction::Access::write);
    learner_id(database, learner);
    insert_drill_answer(database, learner, answer);
    transaction.commit();
}

std::vector<DrillAnswer> drill_answers(Store& store, std::string_view learner) {
    std::vector<DrillAnswer> answers = every_drill_answer(store, learner);
    const CheckSitting under_way = scores_in(answers).next;
    std::erase_if(answers, [&](const DrillAnswer& answer) { return answer.check == under_way; });
    return answers;
}

CheckScores check_scores(Store& store, std::string_view learner) {
    return scores_in(every_drill_answer(store, learner));
}

} // namespace weightroom::progress
