#pragma once

// The words that the prompt box knows.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/body.h"

namespace weightroom {

enum class Sense : std::uint8_t {
    // What to do.
    bind,
    smooth,
    mirror,
    limit,
    normalize,
    fill,
    clean,
    weld,
    report,
    pose, ///< Known, and never done.
    // What to do it to. With no verb beside it, each of the next five stands for one.
    skin,
    influences,
    sums,
    symmetry,
    unweighted,
    seams,
    part,
    everywhere,
    left,
    right,
    x_axis,
    other_axis,
    number,
    // Grammar.
    onto,
    negation,
    also, ///< "and", or a comma: what follows may share the last verb.
    stop,
    filler,
    unknown,
};

inline bool is_verb(Sense sense) {
    return sense <= Sense::pose;
}

struct PromptWord {
    Sense sense = Sense::unknown;
    std::string typed;
    float number = 0;
    /// Of a part: all that it may mean, on either side. None if the rig lacks it.
    std::vector<JointId> joints;
};

/// Takes British and American spellings, plurals and tenses, a few phrases, and the names of the body's
/// joints.
std::vector<PromptWord> prompt_words(std::string_view text, const Body& body, std::optional<JointId> at_hand);

} // namespace weightroom
