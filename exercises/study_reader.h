#pragma once

#include "exercises/lesson.h"
#include "exercises/toml_table.h"

namespace weightroom {

/// Checks that a lesson's goals, questions, setups and variants fit each other. `table` is its lesson.toml.
void check_study(TomlTable& table, const Lesson& lesson);

} // namespace weightroom
