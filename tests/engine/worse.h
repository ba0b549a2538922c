#pragma once

#include <cmath>

namespace weightroom::test {

/// The larger of two errors. Unlike std::max it keeps a NaN, which then fails any check against a limit.
inline float worse_of(float a, float b) {
    return std::isnan(a) || a > b ? a : b;
}

} // namespace weightroom::test
