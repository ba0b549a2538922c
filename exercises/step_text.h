#pragma once

#include <map>
#include <string>
#include <string_view>

#include "exercises/vocabulary.h"

namespace weightroom {

/// The text under each step's heading ("## Bind") in a lesson's Markdown, with wrapped lines joined. Throws
/// InputError, naming `source`, for a step that has none or a heading that is no step.
std::map<Step, std::string> parse_step_text(std::string_view markdown, std::string_view source);

} // namespace weightroom
