#pragma once

#include "progress/records.h"

namespace weightroom {

class Course;

/// How many cards are due, for Home and the Review tab, with no query on most frames.
class DueReviews {
public:
    /// Once a frame. It has the window woken when the next card falls due. A store that fails leaves the
    /// count as it was.
    void update(Course& course);

    std::size_t count() const { return count_; }
    /// When the next card that is not yet due will be.
    std::optional<progress::Time> next() const { return next_; }

private:
    std::size_t count_ = 0;
    std::optional<progress::Time> next_;
    progress::Time read_at_;
    std::optional<std::int64_t> changes_; ///< How many rows the course's connection had changed by then.
};

} // namespace weightroom
