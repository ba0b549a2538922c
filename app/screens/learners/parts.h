#pragma once

// What the welcome, the list of learners and the Learner menu all draw.

#include "app/widgets/controls.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// The setting that holds a learner's track.
inline constexpr const char* track_key = "track";

const char* icon_of(Track track);
/// What the lessons dwell on for that track, in one line.
std::string_view promise_of(Track track);

/// The learner's name, less what a file's name cannot hold.
std::string file_stem_for(std::string learner);

/// The name's first character on a disc, whose colour is always the same for that name.
void draw_avatar(Rect rect, std::string_view name);

} // namespace weightroom
