#pragma once

// Ways to judge what the program printed.

#include <doctest/doctest.h>

#include <string_view>

#include "tests/support/program.h"

namespace weightroom::test {

inline bool mentions(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
}

/// Status 2, with the cause on standard error.
inline void check_refusal(const Outcome& outcome, std::string_view cause) {
    INFO(outcome.err, " should say: ", cause);
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome.err, cause));
}

/// A refusal that comes before anything is put on standard output.
inline void check_bad_input(const Outcome& outcome, std::string_view cause) {
    check_refusal(outcome, cause);
    CHECK_MESSAGE(outcome.out.empty(), outcome.err);
}

} // namespace weightroom::test
