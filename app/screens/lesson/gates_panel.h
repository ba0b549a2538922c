#pragma once

#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// The gates, laid out from the cursor down. One failing gate at a time is open to show its detail.
class GatesPanel {
public:
    void draw(LessonDesk& desk);

private:
    void draw_gate(LessonDesk& desk, const Gate& gate, bool open);
    void draw_deliberate_dialog(LessonDesk& desk);

    std::optional<GateKind> opened_;
    std::optional<GateKind> last_shown_;
    std::optional<GateKind> excusing_; ///< The gate whose failure is being marked as deliberate.
    TextEdit reason_;
};

/// Null when they all hold.
const Gate* first_failing_gate(const Attempt& attempt);

} // namespace weightroom
