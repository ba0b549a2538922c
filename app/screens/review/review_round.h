#pragma once

#include "app/review_queue.h"
#include "progress/evidence.h"

namespace weightroom {

/// Which card is open, and how far the learner is with it. A card that is being reviewed shows its back only
/// once an answer is in the store. What reads or writes the store throws InputError, and then nothing is
/// lost.
class ReviewRound {
public:
    enum class Stage : std::uint8_t {
        writing,
        revealed, ///< Answered, and waiting to be rated.
        reading,  ///< A card that is not due, opened from the list.
    };

    explicit ReviewRound(Course& course) : course_(course) {}

    /// Reads the cards again. One that is being reviewed stays open.
    void reload(progress::Time now);
    /// Opens a card that has fallen due, if none is open.
    void follow_clock(progress::Time now);

    void open(const progress::CardKey& key, progress::Time now);
    /// Goes once through the few cards that are soonest due.
    void start_ahead(progress::Time now);
    /// Closes a card that is being read; or else stops reviewing ahead.
    void leave(progress::Time now);
    void reveal(std::string_view answer, progress::Confidence confidence, progress::Time now);
    void rate(progress::Grade grade, progress::Time now);

    /// What has been typed for the open card, which is kept among the learner's settings.
    std::string draft() const;
    void keep_draft(std::string_view text);
    /// Why some card's draft is not in the store. Usually empty.
    std::string drafts_trouble() const;
    /// Tries again.
    void save_drafts();

    const std::vector<DueCard>& cards() const { return cards_; }
    const std::optional<progress::CardKey>& open_key() const { return open_; }
    /// Null when none is open.
    const DueCard* card() const;
    Stage stage() const { return stage_; }
    /// The answer that waits to be rated.
    const PastAnswer* unrated() const {
        return stage_ == Stage::revealed ? &card()->answers.back() : nullptr;
    }
    const progress::AttemptPictures& pictures() const { return pictures_; }
    std::size_t due_count(progress::Time now) const;
    std::size_t ahead_count() const { return ahead_.size(); }
    /// Until the next card that is not yet due will be.
    std::optional<progress::Interval> until_next(progress::Time now) const;
    /// Rises whenever the cards, the open card or its stage may have changed.
    int turn() const { return turn_; }

private:
    void open_next(progress::Time now);
    std::string draft_key() const;

    Course& course_;
    std::vector<DueCard> cards_;
    progress::Time read_at_;
    std::vector<progress::CardKey> ahead_;
    std::optional<progress::CardKey> open_;
    Stage stage_ = Stage::writing;
    progress::AttemptPictures pictures_;
    int turn_ = 0;
};

} // namespace weightroom
