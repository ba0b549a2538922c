#pragma once

// The strips along the top and the bottom of every screen.

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/request.h"
#include "engine/skin/backend.h"

namespace weightroom {

inline constexpr float top_bar_units = 46;
inline constexpr float status_bar_units = 26;

struct TopBarClicks {
    std::optional<Request> request;
    bool keys = false;
    bool settings = false;
};

/// `desk` is null when no lesson is open.
TopBarClicks draw_top_bar(Rect rect, const LessonDesk* desk, Tab current);

/// A model that is dropped or chosen goes to the Sandbox, except on the screen of a lesson that takes one.
request::Destination destination_from(const LessonDesk* desk, Tab current);

void draw_status_bar(Rect rect, const Desk* desk, const Backend& backend, std::string_view learner);

} // namespace weightroom
