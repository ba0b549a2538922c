#pragma once

// The strips along the top and the bottom of every screen.

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/request.h"
#include "engine/skin/backend.h"

namespace weightroom {

inline constexpr float top_bar_units = 46;
inline constexpr float status_bar_units = 26;

struct TopBar {
    const LessonDesk* desk = nullptr; ///< Null when no lesson is open.
    Tab current = Tab::course;
    std::size_t reviews_due = 0;
    std::string_view learner;
};

struct TopBarClicks {
    std::optional<Request> request;
    bool keys = false;
    bool settings = false;
    std::optional<Rect> learner; ///< Where the button is, for the menu to open under.
};

/// Where room is short the buttons lose their labels, then the program its name, and then the lesson's tab
/// and the learner's name are shortened.
TopBarClicks draw_top_bar(Rect rect, const TopBar& bar);

/// A bent limb: two bones and the joint between them.
void draw_logo(Rect rect);

/// A model that is dropped or chosen goes to the Sandbox, except on the screen of a lesson that takes one.
request::Destination destination_from(const LessonDesk* desk, Tab current);

struct Saving {
    std::string trouble; ///< Why work is not being saved. Empty when it is.
    bool working = false;
};

Button save_elsewhere_button(std::string_view name);

/// Returns whether the user asked to save elsewhere.
bool draw_status_bar(Rect rect, const Saving& saving, const Backend& backend);

} // namespace weightroom
