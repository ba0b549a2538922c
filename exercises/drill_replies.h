#pragma once

// What a learner is told once a round is answered.

#include <string>

#include "exercises/drill_round.h"

namespace weightroom::drill {

/// As on a button: "Bleed", "Nothing wrong".
std::string_view label_title(Label label);

/// What to look for, in one line.
std::string_view label_sign(Label label);

/// "Bend elbow · forearm.L".
std::string movement_title(const Subject& subject, const Round& round);

/// What was wrong and where, with its numbers; or that nothing was.
std::string what_it_was(const Subject& subject, const Round& round);

/// How to tell what was said from the truth. Empty when there is nothing to tell apart.
std::string how_to_tell(const Round& round, Label said);

/// The kind whose exhibit is worth a visit: the true one, or after a false alarm the one that was named.
inline Label exhibit_for(const Round& round, Label said) {
    return round.order.sound ? said : round.order.truth();
}

} // namespace weightroom::drill
