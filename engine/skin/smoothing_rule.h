#pragma once

// What one pass of smoothing does, on any back end.

namespace weightroom {

/// How far a pass goes toward the neighbours' mean. Going all the way would make a fine pattern flicker, not
/// fade.
inline constexpr float smoothing_step = 0.5F;

/// Smoothing spreads every joint one ring a pass. A share of the row below this is dropped, to keep rows
/// short.
inline constexpr float faintest_smoothed_share = 2e-4F;

} // namespace weightroom
