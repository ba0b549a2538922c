#pragma once

// An instructor's own marks and comments. They are the store's, whichever of its learners wrote them, and no
// hand-in carries any.

#include "progress/hand_in.h"

namespace weightroom::progress {

struct Remark {
    /// For a lesson, the mark that replaces the judge's. For an answer, the share of its marks that it earns.
    /// It is kept to two decimal places.
    std::optional<double> mark;
    std::string comment;
    std::string basis; ///< What was before the instructor, to tell when that has changed.
    bool operator==(const Remark&) const = default;
};

struct StoredRemark {
    Sender student;
    CardKey about; ///< With no card, the lesson as a whole.
    Remark remark;
};

/// Replaces any about the same thing by the very same sender. `instructor` is added if they are new.
void put_remark(Store& store, std::string_view instructor, const StoredRemark& stored);

/// Oldest first, so a later one stands over an earlier.
std::vector<StoredRemark> remarks_in(Store& store);

} // namespace weightroom::progress
