#pragma once

// Ways round a lesson that must get nowhere. Each is given every advantage: the solution's own poses, spots
// and answers, and a tidy-up afterwards.

#include <algorithm>

#include "exercises/attempt.h"

namespace weightroom {

/// A list of Actions, played from a fresh attempt.
struct Walkthrough {
    Walkthrough(const Attempt& fresh, std::vector<Action> solution, Task& task);

    /// The place of the first Action of this kind, or else how many there are.
    template <typename Kind>
    std::size_t first() const {
        return static_cast<std::size_t>(std::ranges::find_if(actions, is_one_of<Kind>) - actions.begin());
    }
    /// Whether that Action makes a step of the history.
    bool edits(std::size_t index) const;
    /// The place in `states` where the skin is bound and has its faults, and the learner has done no more.
    std::size_t start() const;

    std::vector<Action> actions;
    std::vector<Outcome> outcomes;
    std::vector<Attempt> states; ///< Before each Action, and after the last.
};

struct CheatTrial {
    std::string_view name;   ///< "flooding the mesh to one bone".
    std::string_view remedy; ///< What an author can do about it, if it works.
    bool works = false;
};

/// Each cheat that the lesson's criteria and tools leave room for. `solved` completes the lesson, and
/// `prompt` is its pack's. Throws Cancelled.
std::vector<CheatTrial> try_cheats(const Walkthrough& solved, const std::string& prompt, Task& task);

} // namespace weightroom
