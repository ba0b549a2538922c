#pragma once

// A learner's record, worded once for both the Portfolio screen and the HTML page. Everything throws
// InputError when the store cannot be read.

#include <filesystem>
#include <string>
#include <vector>

#include "app/review_queue.h"
#include "engine/task.h"
#include "progress/evidence.h"

namespace weightroom {

struct Tally {
    int right = 0;
    int total = 0;

    void count(bool was_right) {
        right += was_right ? 1 : 0;
        ++total;
    }
    float share() const { return total == 0 ? 0 : static_cast<float>(right) / static_cast<float>(total); }
    /// "75% · 3 of 4"
    std::string in_words() const;
    bool operator==(const Tally&) const = default;
};

/// Bars of the share that was right, in rows.
struct Chart {
    struct Row {
        std::string label;
        std::vector<Tally> bars; ///< One for each series. One that has counted nothing is not drawn.
    };
    std::string title;
    std::vector<std::string> series;
    std::vector<Row> rows; ///< Only those that have counted something.
    std::string reading;   ///< What it shows; or, with no rows, how to fill it.
};

struct Headline {
    std::string figure;
    std::string label;
};

/// One measure of the before picture and of the after.
struct Improvement {
    std::string what;
    std::string meaning;
    std::string before;
    std::string after; ///< Empty until there is an after picture.
    bool better = false;
};

struct CaptionedPicture {
    progress::StoredPicture picture;
    std::string caption;
};

struct PortfolioAttempt {
    struct Criterion {
        std::string title;
        bool met = false;
    };
    progress::AttemptId id = 0;
    std::string title;  ///< The lesson's, or its id once it has left the course.
    std::string detail; ///< Which attempt it was, when, and on what.
    bool complete = false;
    bool with_help = false;
    bool scripted = false;
    std::vector<Criterion> criteria;
    std::vector<Improvement> improvements;
    std::string effort; ///< Tries, misses and hints.
    std::vector<std::string> deliberate;
    std::vector<progress::Reflection> reflections;
    progress::AttemptPictures pictures;
    std::vector<CaptionedPicture> shown; ///< Those of them that are shown large.
};

struct Portfolio {
    std::string learner;
    progress::Time made;
    std::vector<Headline> headlines;
    Chart kinds;
    Chart confidence;
    Chart checks;
    std::vector<PortfolioAttempt> attempts; ///< The latest first.
    std::vector<DueCard> cards;
};

/// Reads no picture. Throws Cancelled too.
Portfolio portfolio_of(progress::Store& store, const std::vector<Pack>& packs, std::string_view learner,
                       progress::Time now, Task& task);

/// The before picture and the after, or as many of them as there are. `lesson` may be null.
std::vector<CaptionedPicture> captioned(const progress::AttemptPictures& pictures, const Lesson* lesson);

/// "1 Mar 2026, 09:30 · Certain, rated Good"
std::string circumstances_of(const PastAnswer& answer);

/// One page that needs no other file, and has no script. Throws Cancelled too.
std::string portfolio_page(const Portfolio& portfolio, progress::Store& store, Task& task);

/// Writes that page whole, or else leaves the file as it was.
void export_portfolio(Course& course, std::string_view learner, const std::filesystem::path& html);

} // namespace weightroom
