#pragma once

#include "progress/gradebook.h"

namespace weightroom::progress {

struct LessonHeading {
    std::string text;
    std::optional<std::size_t> assignment; ///< The roster's, if the lesson is already there.
};

/// A different heading for each column: the roster's own, where the format's system already has the lesson.
/// Adds to `notes` what the import will do with them. Throws GradebookError if two assignments fit one
/// lesson.
std::vector<LessonHeading> lesson_headings(std::span<const GradebookColumn> columns, GradebookFormat format,
                                           const Roster* roster, std::vector<std::string>& notes);

} // namespace weightroom::progress
