#pragma once

// What a portfolio needs of the attempts beyond their summaries. Pictures are listed without their bytes, and
// read one at a time.

#include "progress/store.h"

namespace weightroom::progress {

using PictureId = std::int64_t;

struct StoredPicture {
    PictureId id = 0;
    bool redrawn = false;
    std::size_t bytes = 0;
};

struct AttemptPictures {
    std::optional<StoredPicture> before; ///< The latest.
    std::optional<StoredPicture> after;  ///< The latest, if it was taken since that.
    std::vector<StoredPicture> earlier;  ///< Those that these two replaced, oldest first.
};

AttemptPictures pictures_of(Store& store, AttemptId attempt);
/// From the learner's latest attempt at the lesson that has both, or else the latest that has any.
AttemptPictures lesson_pictures(Store& store, std::string_view learner, std::string_view pack,
                                std::string_view lesson);
/// Empty when there is no such picture.
Blob png_of(Store& store, PictureId picture);

/// The attempt's saved state, without its model and checkpoints.
std::string state_of(Store& store, AttemptId attempt);
/// The attempt's Actions of that name.
std::vector<ActionRecord> actions_named(Store& store, AttemptId attempt, std::string_view name);

} // namespace weightroom::progress
