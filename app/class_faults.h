#pragma once

// Which kinds of fault a class finds, misses and confuses, in its lessons and its drills.

#include "app/grading.h"
#include "app/portfolio.h"

namespace weightroom {

struct FaultConfusion {
    std::optional<FaultKind> named; ///< Nothing for "nothing wrong".
    int times = 0;
};

struct FaultStanding {
    FaultKind kind = FaultKind::pinch;
    /// Attempts in which it was hunted. Right where it was found unaided, and never misnamed.
    Tally lessons;
    int shown = 0;     ///< Of those attempts, the ones in which it was given away,
    int not_found = 0; ///< and the ones that were left with the hunt unfinished.
    Tally drills;
    std::vector<FaultConfusion> taken_for; ///< In lessons and drills, the commonest first.

    /// "Shown by a hint 3 times · Left unfound once". Empty if neither happened.
    std::string misses_in_words() const;
    /// "Taken for Bleed 4 times, Pinch once". Empty if it never was.
    std::string confusions_in_words() const;
};

struct ClassFaults {
    std::vector<FaultStanding> kinds; ///< Those that the class has met, the weakest first.
    std::string reading;              ///< How they were counted.
};

ClassFaults faults_of(const GradedClass& graded);

} // namespace weightroom
