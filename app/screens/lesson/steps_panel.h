#pragma once

#include "app/screens/lesson/study_panels.h"
#include "app/screens/request.h"
#include "app/widgets/markdown.h"

namespace weightroom {

/// The left of a lesson: where the learner is, what to do now, and what is met.
class StepsPanel {
public:
    explicit StepsPanel(Course& course) : course_(course) {}

    std::optional<Request> draw(LessonDesk& desk, StudyPanels& study, Rect rect);

private:
    void begin_step(LessonDesk& desk, const LessonStep* step);
    void draw_stepper(const Attempt& attempt);
    void draw_step(LessonDesk& desk, StudyPanels& study, const LessonStep& step);

    Course& course_;
    PngCache pictures_;
    std::optional<const LessonStep*> last_step_; ///< Null at the end of the lesson.
    const LessonStep* rereading_ = nullptr;
    double begun_at_ = 0;
    ImVec2 pointer_at_start_;
    std::string earlier_reply_; ///< As the step began.
};

} // namespace weightroom
