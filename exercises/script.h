#pragma once

// A list of Actions for an attempt. One may add a joint that a later one names, so each is read or written
// for the character that those before it leave.

#include "exercises/attempt.h"

namespace weightroom {

/// See `parse_actions`. The Actions are played on a copy, but only as far as the last that changes the
/// joints.
std::vector<Action> parse_script(const Attempt& fresh, std::string_view lines, std::string_view source);

/// `action_text` of each.
std::vector<std::string> script_texts(const Attempt& fresh, std::span<const Action> actions);

} // namespace weightroom
