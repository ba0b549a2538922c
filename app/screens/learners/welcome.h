#pragma once

#include "app/screens/home/thumbnails.h"
#include "app/widgets/dialog.h"
#include "app/widgets/text_box.h"
#include "progress/learners.h"

namespace weightroom {

/// The one screen that a new learner meets: a name and a track.
class Welcome {
public:
    /// `can_go_back` when there are other learners.
    Welcome(progress::Store& store, const Pack& pack, Renderer& renderer, bool can_go_back);

    /// After a yes the learner is in the store. Throws StoreError.
    Answer draw(Rect rect);
    std::string name() const { return progress::tidy_name(name_.text()); }
    /// Where a new learner starts. Null only in a pack of no lessons.
    const Lesson* lesson() const { return lesson_.get(); }

private:
    void draw_course(Rect rect);
    Answer draw_form(Rect rect);
    void draw_tracks();

    progress::Store& store_;
    const Pack& pack_;
    std::shared_ptr<const Lesson> lesson_;
    Thumbnails thumbnails_;
    bool can_go_back_;
    TextEdit name_;
    Track track_ = all_tracks.front();
    bool tried_ = false; ///< Nobody is told that a name is blank before they have tried to go on with it.
};

/// Asks who is at the machine, of those who share it.
class LearnerList {
public:
    explicit LearnerList(std::vector<progress::LearnerSummary> learners) : learners_(std::move(learners)) {}

    /// The name that was picked, or an empty one for someone new.
    std::optional<std::string> draw(Rect rect);

private:
    std::vector<progress::LearnerSummary> learners_;
    TextEdit filter_;
};

} // namespace weightroom
