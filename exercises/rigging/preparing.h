#pragma once

#include "engine/io/model.h"
#include "exercises/lesson.h"

namespace weightroom {

/// The model, upright, after the Actions in `preparation`, which may be empty. They are applied as in the
/// Sandbox. Throws InputError, with its line, for one that is malformed or refused.
RiggedCharacter prepared_character(Model model, const std::filesystem::path& preparation);

} // namespace weightroom
