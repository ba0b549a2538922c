#include "app/screens/lesson/study_panels.h"

namespace weightroom {
namespace {

class Blank final : public StudyPanels {
public:
    void draw_step(const LessonStep& /*step*/) override {}
    void draw_tools() override {}
    CompareView* comparison() override { return nullptr; }
};

} // namespace

std::unique_ptr<StudyPanels> make_study_panels(LessonDesk& /*desk*/, Graphics /*graphics*/) {
    return std::make_unique<Blank>();
}

} // namespace weightroom
