#pragma once

// The parts of the Review screen that only show cards.

#include "app/review_queue.h"
#include "app/screens/portfolio/keepsakes.h"
#include "app/widgets/text_box.h"

namespace weightroom {

/// Every card of the learner's, under a search box. It shows no model answer of a card that is due, and the
/// learner's own answers only where they are what was searched for.
class CardList {
public:
    /// Returns the card that was chosen.
    std::optional<progress::CardKey> draw(Rect rect, const std::vector<DueCard>& cards,
                                          const std::optional<progress::CardKey>& open, progress::Time now);
    /// The cards have changed.
    void refresh() { searched_.reset(); }
    void focus() { search_.has_keyboard = true; }
    bool has_keyboard() const { return search_.has_keyboard; }
    std::size_t listed() const { return found_.size(); }

private:
    struct Found {
        std::size_t card = 0;
        std::string where;   ///< "Your answer". Empty when the question is enough.
        std::string passage; ///< From a little before the first word that was found.
    };

    void search(const std::vector<DueCard>& cards, const std::optional<progress::CardKey>& open,
                progress::Time now);
    static bool draw_row(const DueCard& card, const Found& found, bool lit, progress::Time now);

    Search search_;
    std::optional<std::string> searched_;
    std::vector<Found> found_;
    std::size_t lit_ = 0; ///< The result that Enter would open.
};

/// The learner's answer just now, if there is one; the model answer; their earlier answers; their pictures.
void draw_card_back(const DueCard& card, const PastAnswer* just_now,
                    const progress::AttemptPictures& pictures, StoredPictures& stored);

/// "Due now", "Due in 3 days" or "No longer in the course".
std::string standing_of(const DueCard& card, progress::Time now);

} // namespace weightroom
