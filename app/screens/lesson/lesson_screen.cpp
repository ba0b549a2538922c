#include "app/screens/lesson/lesson_screen.h"

#include "app/screens/columns.h"
#include "app/screens/lesson/gates_panel.h"
#include "app/screens/lesson/lesson_bar.h"
#include "app/screens/lesson/steps_panel.h"
#include "app/screens/lesson/wipe.h"
#include "app/screens/pose_bar.h"
#include "app/screens/viewport_panel.h"
#include "app/viewport/photographer.h"

namespace weightroom {

struct LessonScreen::Panels {
    Panels(LessonDesk& desk, Graphics graphics, Course& course)
        : study(make_study_panels(desk, graphics)),
          steps(course),
          viewport(graphics),
          wipe(desk, graphics),
          bar(graphics) {}

    std::unique_ptr<StudyPanels> study;
    StepsPanel steps;
    GatesPanel gates;
    ViewportPanel viewport;
    Wipe wipe;
    LessonBar bar;
};

LessonScreen::LessonScreen(std::unique_ptr<Session> session, Graphics graphics, Course& course)
    : desk_(std::move(session), photographer_with(graphics.renderer, graphics.backend)),
      panels_(std::make_unique<Panels>(desk_, graphics, course)) {}

LessonScreen::~LessonScreen() = default;

std::optional<Request> LessonScreen::draw(Rect rect, Preferences& preferences) {
    Panels& panels = *panels_;
    Columns columns = split_columns(rect, preferences);
    auto request = panels.steps.draw(desk_, *panels.study, columns.left);
    draw_tools_column(desk_, columns.right, [&] {
        panels.study->draw_tools();
        if (desk_.attempt().lesson().has(Step::fix)) {
            panels.gates.draw(desk_);
        }
    });
    panels.bar.draw(desk_, columns.centre.cut_bottom(px(pose_bar_units)));
    CompareView* own = panels.study->comparison();
    panels.viewport.draw(desk_, own != nullptr ? *own : panels.wipe, columns.centre, preferences.ramp);
    if (take_key(Key::escape)) {
        desk_.put_away();
    }
    return request;
}

} // namespace weightroom
