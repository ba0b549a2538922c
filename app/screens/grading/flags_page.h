#pragma once

#include <set>

#include "app/screens/grading/class_desk.h"

namespace weightroom {

/// Each kind of flag that the class has: what it means, and the attempts that have it. Then the notes.
class FlagsPage {
public:
    explicit FlagsPage(const GradedClass& graded)
        : groups_(flags_by_kind(graded)), notes_(notes_by_text(graded)) {}

    /// In the panel that is open. `graded` is the class that it was made from. Returns the attempt to open.
    std::optional<ClassOpening> draw(const GradedClass& graded);
    std::size_t doubted() const { return students_doubted(groups_); }
    const std::vector<SharedNote>& notes() const { return notes_; }

private:
    std::optional<ClassOpening> draw_group(const GradedClass& graded, const FlagGroup& group);

    std::vector<FlagGroup> groups_;
    std::vector<SharedNote> notes_;
    std::set<FlagKind> unfolded_;
};

} // namespace weightroom
