#include "app/screens/review/review_round.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/course.h"

namespace weightroom {
namespace {

using progress::CardKey;
using progress::Time;

/// About five minutes' work.
constexpr std::size_t most_ahead = 5;

/// After this, an answer that was never rated no longer says what the learner remembers, so the card is asked
/// afresh.
constexpr std::chrono::hours time_to_rate(12);

bool awaits_rating(const DueCard& card, Time now) {
    const auto& review = card.answers.empty() ? std::nullopt : card.answers.back().review;
    return card.lesson && review && !review->rating &&
           std::chrono::abs(now - review->answered) < time_to_rate;
}

} // namespace

const DueCard* ReviewRound::card() const {
    const auto found = std::ranges::find_if(cards_, [&](const DueCard& card) { return card.key == open_; });
    return found == cards_.end() ? nullptr : &*found;
}

void ReviewRound::reload(Time now) {
    read_at_ = now;
    cards_ = cards_of(course_, now);
    if (card() != nullptr && stage_ != Stage::reading) {
        open(*open_, now);
    } else {
        open_next(now);
    }
}

void ReviewRound::follow_clock(Time now) {
    if (now < read_at_) {
        reload(now);
    } else if (!open_ && due_count(now) > 0) {
        open_next(now);
    }
}

void ReviewRound::open(const CardKey& key, Time now) {
    open_ = key;
    ++turn_;
    const DueCard& opened = *card();
    const bool asked = opened.is_due(now) || std::ranges::find(ahead_, key) != ahead_.end();
    stage_ = awaits_rating(opened, now) ? Stage::revealed : asked ? Stage::writing : Stage::reading;
    pictures_ = {};
    if (stage_ != Stage::writing) {
        pictures_ = using_store([&] {
            return progress::lesson_pictures(course_.store(), course_.learner(), key.pack, key.lesson);
        });
    }
}

void ReviewRound::open_next(Time now) {
    std::erase_if(ahead_, [&](const CardKey& key) {
        return std::ranges::find(cards_, key, &DueCard::key) == cards_.end();
    });
    auto next = std::ranges::find_if(
        cards_, [&](const DueCard& card) { return card.is_due(now) && awaits_rating(card, now); });
    if (next == cards_.end()) {
        next = std::ranges::find_if(cards_, [&](const DueCard& card) {
            return ahead_.empty() ? card.is_due(now) : card.key == ahead_.front();
        });
    }
    open_.reset();
    ++turn_;
    if (next != cards_.end()) {
        open(next->key, now);
    }
}

void ReviewRound::start_ahead(Time now) {
    ahead_.clear();
    for (const DueCard& card : cards_) {
        if (card.lesson && ahead_.size() < most_ahead) {
            ahead_.push_back(card.key);
        }
    }
    open_next(now);
}

void ReviewRound::leave(Time now) {
    if (stage_ != Stage::reading) {
        ahead_.clear();
    }
    open_next(now);
}

void ReviewRound::reveal(std::string_view answer, progress::Confidence confidence, Time now) {
    using_store([&] {
        return progress::add_review(course_.store(), course_.learner(),
                                    {.card = *open_,
                                     .question = card()->card.question,
                                     .answer = std::string(answer),
                                     .confidence = confidence,
                                     .answered = now});
    });
    keep_draft("");
    reload(now);
}

void ReviewRound::rate(progress::Grade grade, Time now) {
    using_store([&] { progress::rate_review(course_.store(), unrated()->review->id, {grade, now}); });
    std::erase(ahead_, *open_);
    open_.reset();
    reload(now);
}

std::string ReviewRound::draft_key() const {
    return fmt::format("{}{}/{}/{}", progress::draft_key_start, open_->pack, open_->lesson, open_->card);
}

std::string ReviewRound::draft() const {
    return open_ ? course_.setting(draft_key()).value_or("") : "";
}

void ReviewRound::keep_draft(std::string_view text) {
    if (text != draft()) {
        course_.set_setting(draft_key(), text);
    }
}

std::string ReviewRound::drafts_trouble() const {
    return course_.why_unsaved(progress::draft_key_start);
}

void ReviewRound::save_drafts() {
    course_.save_settings();
    if (!drafts_trouble().empty()) {
        throw UnsavedWork(drafts_trouble());
    }
}

std::size_t ReviewRound::due_count(Time now) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cards_, [&](const DueCard& card) { return card.is_due(now); }));
}

std::optional<progress::Interval> ReviewRound::until_next(Time now) const {
    const auto next = next_due(cards_, now);
    return next ? std::optional(*next - now) : std::nullopt;
}

} // namespace weightroom
