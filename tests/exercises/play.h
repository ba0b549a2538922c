#pragma once

#include <string_view>
#include <vector>

#include "engine/error.h"
#include "exercises/attempt.h"
#include "tests/support/complaint.h"

namespace weightroom::test {

std::shared_ptr<const Lesson> builtin_lesson(std::string_view id);

/// An attempt, and short ways to act on it.
class Play {
public:
    /// A fresh attempt at a built-in lesson.
    explicit Play(std::string_view lesson, Seed seed = 0);
    /// A fresh attempt at own-model.
    explicit Play(Rig own_model, Seed seed = 0);

    Outcome operator()(const Action& action);
    Play& all(const std::vector<Action>& actions);
    /// Binds, sweeps and takes the before picture.
    Play& pose();
    /// Takes the after picture and answers the card.
    Play& finish();
    /// A right spot of the lesson's fault of this kind.
    action::Spot spot_of(FaultKind kind) const;

    const Attempt* operator->() const { return &attempt; }
    std::vector<Action> solution() const;
    const Finding& fault(FaultKind kind) const;
    const Gate& gate(GateKind kind) const;
    JointId joint() const { return attempt.movement()->joint; }

    Attempt attempt;
};

/// The Actions whose "do" is, or is not, among the names.
std::vector<Action> only(std::vector<Action> actions, const std::vector<std::string_view>& names);
std::vector<Action> without(std::vector<Action> actions, const std::vector<std::string_view>& names);

/// The Actions with each stroke as an unsteady hand would make it.
std::vector<Action> jittered(std::vector<Action> actions, Seed seed);

inline const std::vector<std::string_view> edit_names{"smooth", "paint", "fill",
                                                      "mirror", "limit", "normalize"};

inline bool says(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

} // namespace weightroom::test
