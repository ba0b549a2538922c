#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exercises/record.h"

namespace weightroom {

enum class Tone : std::uint8_t {
    plain,
    success,
    miss,    ///< A wrong spot, or an edit that made things worse.
    refused, ///< The Action changed nothing, and the reply says why.
};

/// What came of one Action.
struct Outcome {
    Tone tone = Tone::plain;
    std::string reply;                      ///< For the learner. Empty when there is nothing to say.
    std::optional<Sight> sight;             ///< To be shown: a fault that was spotted, or given away.
    std::vector<Shot> shots;                ///< To be drawn with `weights_in`, and stored.
    std::optional<CheckpointId> checkpoint; ///< To be stored. See exercises/saved.h.
    std::string step;                       ///< The step through the history, if any: "Undo of Smooth".
    std::vector<VertexId> marked;           ///< To be shown: where an edit could not do what was asked.
    std::optional<JointId> joint;           ///< To be put at hand: one that was just made.
    std::string clip;                       ///< To be played.

    bool accepted() const { return tone != Tone::refused; }
};

inline Outcome refusal(std::string reason) {
    return {Tone::refused, std::move(reason)};
}

} // namespace weightroom
