// From a hand-in to a store. An attempt is known again by when it began, and how far two copies of it agree
// is read from their Actions.

#include <algorithm>

#include "progress/hand_in.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

class HandInImport {
public:
    HandInImport(Store& store, std::string_view learner)
        : store_(store),
          database_(store.database()),
          name_(learner),
          first_learner_(!database_.integer("SELECT id FROM learners")),
          learner_(learner_id(database_, learner)),
          last_attempt_(database_.integer("SELECT max(id) FROM attempts").value_or(0)) {}

    const ImportTally& tally() const { return tally_; }

    /// What the learner has chosen here stands, once they have done anything.
    void add_settings(const HandIn& hand_in) {
        Settings settings = hand_in.settings;
        settings[student_id_key] = hand_in.sender.student_id;
        settings[email_key] = hand_in.sender.email;
        settings[sender_key_key] = hand_in.sender.key;
        settings[default_learner_key] = first_learner_ ? "yes" : "";
        const bool begun = has_begun(database_, name_);
        for (const auto& [key, value] : settings) {
            if (!value.empty()) {
                database_.run(
                    "INSERT INTO settings VALUES (?1, ?2, ?3) "
                    "ON CONFLICT DO UPDATE SET value = ?3 WHERE value = '' OR NOT ?4",
                    learner_, key, value, begun);
            }
        }
    }

    void add(const HandedWork& work, const Blob& model) {
        std::optional<Position> behind;
        bool branched = false;
        for (const AttemptId copy : copies_of(work, model)) {
            const std::vector<ActionRecord> here = store_.actions(copy);
            const auto [mine, theirs] = std::ranges::mismatch(here, work.entries, {}, {}, &Entry::action);
            if (theirs == work.entries.end()) {
                return;
            }
            if (mine == here.end()) {
                behind = {copy, std::ssize(here)};
            }
            branched = branched || copy <= last_attempt_;
        }
        ++(behind ? tally_.continued : branched ? tally_.branched : tally_.added);
        Position position = behind ? *behind : Position{begin(work, model), 0};
        for (const Entry& entry :
             std::span(work.entries).subspan(static_cast<std::size_t>(position.actions))) {
            insert_entry(database_, position, entry);
            ++position.actions;
        }
        database_.run("UPDATE attempts SET state = ?2, screen = ?3 WHERE id = ?1", position.attempt,
                      work.state, work.screen);
    }

    void add(const Review& review) {
        Rows known = database_.query(
            "SELECT id, grade FROM card_reviews WHERE learner = ?1 AND answered_at = ?2 AND pack = ?3 "
            "AND lesson = ?4 AND card = ?5 AND answer = ?6",
            learner_, review.answered, review.card.pack, review.card.lesson, review.card.card, review.answer);
        const bool is_new = !known.next();
        if (is_new || (review.rating && known.is_null(1))) {
            const ReviewId id = is_new ? add_review(store_, name_, review) : known.integer(0);
            if (review.rating) {
                rate_review(store_, id, *review.rating);
            }
            ++tally_.reviews;
        }
    }

    void add(DrillAnswer answer) {
        if (database_.integer(
                "SELECT 1 FROM drill_answers WHERE learner = ?1 AND at = ?2 AND seed = ?3 AND model = ?4",
                learner_, answer.at, answer.seed, answer.model)) {
            return;
        }
        // A round of a check has one answer. A second, from another machine, is kept as an ordinary drill's.
        if (answer.check &&
            database_.integer("SELECT 1 FROM drill_answers WHERE learner = ?1 AND sitting = ?2 AND seed = ?3",
                              learner_, answer.check->number, answer.seed)) {
            answer.check.reset();
        }
        insert_drill_answer(database_, name_, answer);
        ++tally_.drills;
    }

private:
    std::vector<AttemptId> copies_of(const HandedWork& work, const Blob& model) {
        const AttemptHeader& header = work.header;
        std::vector<AttemptId> copies;
        for (Rows rows = database_.query(
                 "SELECT id FROM attempts WHERE learner = ?1 AND lesson = ?2 AND pack = ?3 AND seed = ?4 "
                 "AND started_at = ?5 AND (source IS NULL) = ?6 AND model = ?7",
                 learner_, header.lesson, header.pack, header.seed, header.started, work.source.empty(),
                 model_id(database_, model));
             rows.next();) {
            copies.push_back(rows.integer(0));
        }
        return copies;
    }

    AttemptId begin(const HandedWork& work, const Blob& model) {
        AttemptHeader header = work.header;
        header.learner = name_;
        const AttemptId attempt = insert_attempt(database_, header, model, work.state);
        if (!work.source.empty()) {
            const Time used = work.entries.empty() ? header.started : work.entries.back().action.at;
            database_.run("UPDATE attempts SET source = ?2, opened_at = iif(?3, ?4, NULL) WHERE id = ?1",
                          attempt, work.source, work.recent, used);
        }
        return attempt;
    }

    Store& store_;
    Database& database_;
    std::string name_;
    bool first_learner_;
    std::int64_t learner_;
    AttemptId last_attempt_; ///< Of those that were here before.
    ImportTally tally_;
};

} // namespace

ImportTally import_hand_in(Store& store, const HandIn& hand_in, std::string_view learner) {
    Transaction transaction(store.database(), Transaction::Access::write);
    HandInImport importer(store, learner);
    importer.add_settings(hand_in);
    for (const HandedWork& work : hand_in.work) {
        importer.add(work, hand_in.models.at(static_cast<std::size_t>(work.model)));
    }
    for (const Review& review : hand_in.reviews) {
        importer.add(review);
    }
    for (const DrillAnswer& answer : hand_in.drills) {
        importer.add(answer);
    }
    transaction.commit();
    return importer.tally();
}

} // namespace weightroom::progress
