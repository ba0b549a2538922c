#pragma once

#include "exercises/rejudging.h"

namespace weightroom {

/// Gathers what is worth knowing of an attempt, as its Actions are played again.
class RejudgingNotes {
public:
    /// For each Action that is accepted, in order.
    void add(const Action& action, const Attempt& before, const Attempt& after, Task& task);
    /// All but what only the stored checkpoints can tell.
    Rejudged result(const Attempt& last) const;

private:
    std::optional<std::size_t> fingerprint() const;

    Rejudged result_;
    std::string played_;
    std::size_t places_ = 0; ///< That were picked by hand.
};

} // namespace weightroom
