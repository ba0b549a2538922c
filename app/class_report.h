#pragma once

// A class as web pages. Each needs no other file, and has no script.

#include "app/class_marks.h"

namespace weightroom {

/// Students against lessons, flags, faults, answers, and every attempt. `roster` may be null.
std::string class_report_page(const MarkedClass& marked, const progress::Roster* roster, progress::Time now);

// class_feedback.cpp

/// One student's marks and the instructor's comments. It has no flag, and nothing of any other student.
std::string feedback_page(const MarkedClass& marked, std::size_t student, progress::Time now);

/// One for each student. They are safe on any system, and differ even where letter case does not count.
std::vector<std::string> feedback_file_names(const GradedClass& graded);

/// Writes each student's page in the folder, which is made if it is missing. Returns how many. Throws
/// InputError or Cancelled.
std::size_t export_feedback(const MarkedClass& marked, const std::filesystem::path& folder, Task& task);

} // namespace weightroom
