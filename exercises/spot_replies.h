#pragma once

// What the tutor says to a click.

#include <string>
#include <string_view>

#include "engine/diagnose/finding.h"

namespace weightroom {

/// Names the fault and explains it.
std::string explanation_of(const Finding& finding);

/// The same for a bleed whose bone the learner is to look up.
inline constexpr std::string_view unnamed_bleed =
    "A bleed: that skin follows a bone that it does not belong to. Which bone, a pose cannot tell.";

/// For the right place and the wrong name: how to tell, without giving the name away.
std::string_view wrong_name_reply(FaultKind said, FaultKind actual);

/// For a place where nothing is wrong: what the named kind would look like.
std::string wrong_place_reply(FaultKind said);

} // namespace weightroom
