#include "app/screens/lesson_screen.h"

#include <algorithm>

#include "app/screens/tools_panel.h"
#include "app/viewport/photographer.h"

namespace weightroom {
namespace {

// The least widths, in units, at which nothing in a panel is cut short.
constexpr float least_left = 250;
constexpr float least_centre = 400;
constexpr float least_right = 290;
constexpr float splitter_units = 4;

/// Escape puts away one thing at a time, the most recent first.
void put_away(Desk& desk) {
    if (desk.marker) {
        desk.marker.reset();
    } else if (desk.state.brush.in_hand) {
        desk.state.brush.in_hand = false;
    } else {
        desk.clear_marks();
        desk.state.comparing = false;
    }
}

float panel_width(int wanted_units, float least_units, float available) {
    return std::max(px(least_units), std::min(px(static_cast<float>(wanted_units)), available));
}

} // namespace

LessonScreen::LessonScreen(std::unique_ptr<Session> session, Graphics graphics, const Lesson* next)
    : desk_(std::move(session), photographer_with(graphics.renderer, graphics.backend)),
      next_(next),
      viewport_(graphics),
      pose_bar_(graphics) {}

std::optional<Request> LessonScreen::draw(Rect rect, Preferences& preferences) {
    const Rect whole = rect;
    Rect right = rect.cut_right(
        panel_width(preferences.right_units, least_right, rect.width() - px(least_left) - px(least_centre)));
    Rect left =
        rect.cut_left(panel_width(preferences.left_units, least_left, rect.width() - px(least_centre)));
    rule_left_of(right);
    rule_left_of({rect.min - ImVec2(1, 0), rect.max});
    if (const auto x = splitter("splitter.left", left.cut_right(px(splitter_units)))) {
        preferences.left_units = static_cast<int>((*x - whole.min.x) / ui().scale);
    }
    if (const auto x = splitter("splitter.right", right.cut_left(px(splitter_units)))) {
        preferences.right_units = static_cast<int>((whole.max.x - *x) / ui().scale);
    }

    auto request = steps_.draw(desk_, left, next_);
    draw_right_panel(right);
    pose_bar_.draw(desk_, rect.cut_bottom(px(PoseBar::height_units)));
    viewport_.draw(desk_, rect, preferences.ramp);
    if (take_key(Key::escape)) {
        put_away(desk_);
    }
    return request;
}

void LessonScreen::draw_right_panel(Rect rect) {
    const ImVec2 padding{px(11), px(8)};
    if (desk_.marker && !desk_.attempt().locked(View::weights)) {
        const Rect strip = rect.cut_bottom(vertex_weights_height(desk_) + 2 * padding.y);
        rule_above({strip.min - ImVec2(px(splitter_units), 0), strip.max});
        const Panel panel("vertex", strip, padding);
        draw_vertex_weights(desk_);
    }
    const Panel panel("tools", rect, padding);
    draw_tools(desk_);
    space(4);
    rule_above(claim(0, 1));
    gates_.draw(desk_);
}

} // namespace weightroom
