#pragma once

// What there is to read beside a lesson's steps.

#include "app/course.h"
#include "app/widgets/markdown.h"

namespace weightroom {

/// Each lays itself out from the cursor down.
class LessonNotes {
public:
    LessonNotes(Course& course, const Attempt& attempt);

    /// The aim, the introduction, the learner's track, and the lessons that had better come first.
    void draw_brief(const Attempt& attempt);
    /// Where the same tools are in Blender and Maya.
    void draw_equivalents(const Attempt& attempt) const;
    /// Returns whether the learner wants its request in the prompt box.
    bool draw_cheatsheet(const Attempt& attempt, std::string_view why_not_prompt);

    const Pack& pack() const { return pack_; }

private:
    void draw_track(const Attempt& attempt);

    Course& course_;
    const Pack& pack_;
    PngCache pictures_;
    std::vector<std::string> unmet_;   ///< Titles of prerequisites.
    std::optional<Track> other_track_; ///< One that the learner is reading in place of their own.
};

} // namespace weightroom
