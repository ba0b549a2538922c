#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/picture_frame.h"

namespace weightroom {

/// What goals, questions and setups add to a lesson's screen.
class StudyPanels {
public:
    virtual ~StudyPanels() = default;

    /// Once a frame, before anything is drawn.
    virtual void update() = 0;
    /// The step at hand; or a goal or a question that was just done, until the learner goes on from it.
    virtual const LessonStep* step_on_screen() const = 0;
    /// Under the text of a `reach` or a `choose` step: its readings or its options.
    virtual void draw_step(const LessonStep& step) = 0;
    /// Under the tools: the setups, the sum term by term, a joint's place.
    virtual void draw_tools() = 0;
    /// Over the viewport's own picture.
    virtual void draw_over(const PictureFrame& frame, const Figure& figure) const = 0;
    /// What the Compare tab shows. Null for the wipe between before and after.
    virtual CompareView* comparison() = 0;
};

std::unique_ptr<StudyPanels> make_study_panels(LessonDesk& desk, Graphics graphics);

} // namespace weightroom
