#pragma once

#include "app/class_marks.h"
#include "app/widgets/text_box.h"

namespace weightroom {

class Course;

/// A comment on an answer; or a mark and a comment on a lesson as a whole.
class RemarkDialog {
public:
    RemarkDialog(const MarkedClass& marked, RemarkPlace place);

    /// Saves the remark when asked to. Returns false once it has been closed.
    bool draw(MarkedClass& marked, Course& course);

private:
    /// Returns why what is typed is no mark. Empty when it is one, or is blank.
    std::string draw_mark(const MarkedClass& marked, std::optional<double>& mark);

    RemarkPlace place_;
    TextEdit mark_;
    TextEdit comment_;
    bool on_mark_ = false; ///< Which box has the keyboard.
    std::string trouble_;
};

} // namespace weightroom
