#pragma once

// The parts of the drills' screen. Those with no `rect` go in the panel that is open. Each returns what was
// asked for.

#include "app/screens/drills/drill_session.h"
#include "app/widgets/ui.h"

namespace weightroom::drill {

/// Sets `play.chosen`. Returns how sure the learner is, once they have said: that gives the answer.
std::optional<progress::Confidence> draw_question(Rect rect, Play& play);

/// Returns whether the fault's exhibit was asked for.
bool draw_reply(const Play& play);

/// Level and accuracy by kind. `kinds` are those that the present model can have.
void draw_standings(std::span<const Result> history, std::span<const FaultKind> kinds);

/// Returns whether its button was clicked.
bool draw_check_card(const progress::CheckScores& scores);

/// Beside a round of the check. Returns whether the learner is leaving it for now.
bool draw_check_progress(const progress::CheckScores& scores);

/// A round of a finished check.
struct PastRound {
    progress::CheckStage stage{};
    std::size_t index = 0;
};

struct CheckPageClicks {
    bool start = false;
    bool back = false;
    std::optional<PastRound> round;
};

/// What the check is, the scores, the gain, and each round.
CheckPageClicks draw_check_page(Rect rect, const progress::CheckScores& scores);

} // namespace weightroom::drill
