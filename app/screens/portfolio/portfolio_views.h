#pragma once

// The parts of the Portfolio screen. Each fills the width that is left.

#include "app/portfolio.h"
#include "app/screens/portfolio/keepsakes.h"

namespace weightroom {

/// The headline figures and the three charts. Returns whether the way to the drills was clicked.
bool draw_overview(const Portfolio& portfolio);

void draw_attempt(const PortfolioAttempt& attempt, StoredPictures& stored);

} // namespace weightroom
