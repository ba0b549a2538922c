#pragma once

// What Home makes of a learner's standing in the lessons.

#include <span>

#include "app/course.h"

namespace weightroom {

/// The setting that holds the lesson which was last on screen.
inline constexpr std::string_view last_lesson_key = "last_lesson";

/// Complete stays so, whatever becomes of a later attempt. The others are of the latest one.
enum class LessonState : std::uint8_t { not_started, in_progress, with_help, complete };

LessonState state_of(const LessonStanding& standing);

/// Whether there is a latest attempt, with steps still to do.
bool under_way(const LessonStanding& standing);

/// Where Continue leads: the `last` lesson while it is under way; or else the next after it that is under way
/// or not started, going round to those that were passed over in its pack before any in another; or else one
/// that was finished with help. Null when all are complete.
const LessonStanding* up_next(std::span<const LessonStanding> standings, std::string_view last);

/// The lesson's prerequisites that the learner has yet to reach the end of.
std::vector<const LessonStanding*> advised_first(std::span<const LessonStanding> standings,
                                                 const Lesson& lesson);

} // namespace weightroom
