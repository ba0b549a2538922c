#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// What goals, questions and setups add to a lesson's screen.
class StudyPanels {
public:
    virtual ~StudyPanels() = default;

    /// Under the text of a `reach` or a `choose` step: its readings or its options.
    virtual void draw_step(const LessonStep& step) = 0;
    /// Under the tools: the setups, the sum term by term, a joint's place.
    virtual void draw_tools() = 0;
    /// What the Compare tab shows. Null for the wipe between before and after.
    virtual CompareView* comparison() = 0;
};

std::unique_ptr<StudyPanels> make_study_panels(LessonDesk& desk, Graphics graphics);

} // namespace weightroom
