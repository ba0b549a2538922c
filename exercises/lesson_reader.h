#pragma once

#include "exercises/lesson.h"
#include "exercises/toml_table.h"

namespace weightroom {

/// Fills in what a lesson.toml and its steps give. `table` writes its problems in `log` too.
void read_lesson(TomlTable& table, Lesson& lesson, ReadingLog& log);

} // namespace weightroom
