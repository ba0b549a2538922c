#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// A lesson's before and after in one picture, with a wipe between them.
class Wipe final : public CompareView {
public:
    Wipe(LessonDesk& desk, Graphics graphics) : desk_(desk), before_(graphics), after_(graphics) {}

    std::string_view tip() const override { return "Before and after, with a wipe between them"; }
    std::string_view why_not() const override;
    void start() override { desk_.compare(); }
    void draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) override;

private:
    LessonDesk& desk_;
    Stage before_;
    Stage after_;
};

} // namespace weightroom
