#pragma once

// From judged hand-ins to students: whose each is, and whose work is like another's.

#include <set>

#include "app/grading_attempt.h"

namespace weightroom {

struct JudgedHandIn {
    HandInPlace place;
    std::string trouble; ///< Empty when it was read.
    progress::Sender sender;
    progress::Time exported;
    std::vector<JudgedWork> work;
    std::set<std::string> unknown_lessons;
    std::vector<progress::Review> reviews;
    std::vector<progress::DrillAnswer> drills;
};

/// One student's hand-ins, oldest first, and each of their attempts once.
struct StudentsWork {
    std::vector<const JudgedHandIn*> hand_ins;
    std::vector<JudgedWork> work;

    const progress::Sender& who() const { return hand_ins.back()->sender; }
};

/// Takes the work out of `hand_ins`, which are oldest first and outlive the result.
std::vector<StudentsWork> by_student(std::vector<JudgedHandIn>& hand_ins);

/// Attempts are alike when they have one fingerprint; or when they began, and took their first Action, at the
/// same two instants, as an imported copy did.
void flag_identical(std::vector<StudentsWork>& students);

} // namespace weightroom
