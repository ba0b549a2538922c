#pragma once

// The pages of the Class screen that keep no state of their own: the faults, the roster and the files.

#include "app/screens/grading/class_desk.h"
#include "exercises/exhibit.h"

namespace weightroom {

/// Returns the exhibit to open.
const Exhibit* draw_class_faults(const ClassFaults& faults, std::span<const Exhibit> exhibits);

/// Returns whether a roster is to be chosen.
bool draw_class_roster(ClassDesk& desk, const RosterFindings& findings);

void draw_class_files(ClassDesk& desk);

} // namespace weightroom
