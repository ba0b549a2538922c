#pragma once

#include <cmath>
#include <type_traits>

namespace weightroom::test {

/// The larger of two errors. Unlike std::max it keeps a NaN, which then fails any check against a limit.
template <typename Number>
Number worse_of(Number a, std::type_identity_t<Number> b) {
    return std::isnan(a) || a > b ? a : b;
}

} // namespace weightroom::test
