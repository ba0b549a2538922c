#pragma once

// The pages of the Class screen that only read: the faults, the roster and the files.

#include "app/screens/grading/class_desk.h"
#include "exercises/exhibit.h"

namespace weightroom {

/// The one named after the kind, or else one whose only fault is of that kind. Null when there is none.
const Exhibit* exhibit_for(std::span<const Exhibit> exhibits, FaultKind kind);

/// Returns the exhibit to open.
const Exhibit* draw_class_faults(const ClassFaults& faults, std::span<const Exhibit> exhibits);

/// Returns whether a roster is to be chosen.
bool draw_class_roster(ClassDesk& desk, const RosterFindings& findings);

void draw_class_files(ClassDesk& desk);

} // namespace weightroom
