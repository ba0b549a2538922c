#include "app/screens/home/due_reviews.h"

#include <algorithm>

#include "app/course.h"
#include "app/review_queue.h"
#include "app/widgets/ui.h"

namespace weightroom {

void DueReviews::update(Course& course) {
    const progress::Time now = progress::now();
    try {
        const auto changes =
            using_store([&] { return course.store().database().integer("SELECT total_changes()"); });
        if (changes != changes_ || now < read_at_ || (next_ && *next_ <= now)) {
            changes_ = changes;
            read_at_ = now;
            next_.reset();
            const std::vector<DueCard> cards = cards_of(course, now);
            count_ = static_cast<std::size_t>(
                std::ranges::count_if(cards, [&](const DueCard& card) { return card.is_due(now); }));
            next_ = next_due(cards, now);
        }
    } catch (const InputError&) {
        // Review says what is wrong, to whoever goes there.
    }
    if (next_) {
        wake_in(std::chrono::duration<double>(*next_ - now).count());
    }
}

} // namespace weightroom
