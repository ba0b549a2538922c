#pragma once

#include "app/screens/home/standing.h"
#include "app/screens/home/thumbnails.h"
#include "app/screens/request.h"

namespace weightroom {

/// Each lesson of the pack as a card, in rows along one numbered path. The standings are those of all packs.
/// `next` is the one that Continue leads to, or null.
std::optional<Request> draw_course_map(Rect rect, const Pack& pack, std::span<const LessonStanding> standings,
                                       const LessonStanding* next, Thumbnails& thumbnails);

ImU32 colour_of(LessonState state);

/// A new attempt: on another variant, or on another file of the learner's.
Request fresh_request(const Lesson& lesson);

/// "Best after The shoulder and Mirror." Empty when no prerequisite is left.
std::string advice_on(std::span<const LessonStanding> standings, const Lesson& lesson);

} // namespace weightroom
