#include "app/screens/lesson/lesson_screen.h"

#include "app/screens/columns.h"
#include "app/screens/pose_bar.h"
#include "app/viewport/photographer.h"

namespace weightroom {

LessonScreen::LessonScreen(std::unique_ptr<Session> session, Graphics graphics, const Lesson* next)
    : desk_(std::move(session), photographer_with(graphics.renderer, graphics.backend)),
      next_(next),
      viewport_(graphics),
      wipe_(desk_, graphics),
      bar_(graphics) {}

std::optional<Request> LessonScreen::draw(Rect rect, Preferences& preferences) {
    Columns columns = split_columns(rect, preferences);
    auto request = steps_.draw(desk_, columns.left, next_);
    draw_tools_column(desk_, columns.right, [this] { gates_.draw(desk_); });
    bar_.draw(desk_, columns.centre.cut_bottom(px(pose_bar_units)));
    viewport_.draw(desk_, wipe_, columns.centre, preferences.ramp);
    if (take_key(Key::escape)) {
        desk_.put_away();
    }
    return request;
}

} // namespace weightroom
