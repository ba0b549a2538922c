#pragma once

// The strips along the top and the bottom of every screen.

#include "app/screens/desk.h"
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
TopBarClicks draw_top_bar(Rect rect, const Desk* desk, bool at_home);

void draw_status_bar(Rect rect, const Desk* desk, const Backend& backend, std::string_view learner);

} // namespace weightroom
