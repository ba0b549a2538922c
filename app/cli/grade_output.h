#pragma once

// What `grade` prints.

#include "app/class_marks.h"

namespace weightroom::cli {

struct GradeOutputs {
    std::filesystem::path gradebook;
    std::optional<std::filesystem::path> report;
};

void print_grades(const MarkedClass& marked, const progress::GradebookFile& book,
                  const GradeOutputs& written);
void print_grades_json(const MarkedClass& marked, const progress::GradebookFile& book,
                       const GradeOutputs& written);

} // namespace weightroom::cli
