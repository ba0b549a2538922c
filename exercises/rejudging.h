#pragma once

// Judging a stored attempt again, by playing its Actions on the lesson's own character. Its stored record
// plays no part, and its checkpoints are only compared with what the Actions give.

#include <functional>
#include <map>
#include <mutex>

#include "exercises/marking.h"
#include "exercises/saved.h"

namespace weightroom {

struct StoredAction {
    std::string_view json;
    bool refused = false;              ///< It changed nothing for the learner, so it changes nothing now.
    const Bytes* checkpoint = nullptr; ///< Null when it made none.
};

struct StoredAttempt {
    std::shared_ptr<const Lesson> lesson;
    Seed seed = 0;
    std::span<const std::uint8_t> character; ///< Judged on only where the lesson has no model of its own.
    std::vector<StoredAction> actions;
};

/// Where an edit's weights come from.
enum class EditSource : std::uint8_t {
    actions,
    /// For work from another version, whose tools may have given other weights. The starting weights are
    /// still the lesson's, and the gates still judge each edit.
    checkpoints,
};

struct Rejudged {
    Achievement achievement;
    std::vector<SpotTaken> spots;
    std::vector<FaultMet> faults;
    std::string question; ///< The lesson's, as this variant asks it.
    std::vector<std::string> answers;
    /// The first Action whose stored weights are not those that it gives.
    std::optional<std::size_t> diverges;
    bool transferred = false; ///< It has weights from another model, which only its checkpoint holds.
    /// The same for the same Actions. Nothing where learners who worked apart might well have done the same.
    std::optional<std::size_t> fingerprint;
};

/// Called after each Action, which is missing if it does not fit the character. It may throw, to stop.
using RejudgingWatcher = std::function<void(const std::optional<Action>&, const Outcome&, const Attempt&)>;

/// Binds each variant once, and keeps it. So its memory follows the packs, and not the class. Safe from any
/// thread.
class Rejudger {
public:
    /// These throw InputError when the lesson cannot be opened, or a learner's own model is damaged.
    Attempt fresh(const StoredAttempt& stored);
    Rejudged rejudge(const StoredAttempt& stored, EditSource source, const RejudgingWatcher& watcher);

private:
    struct Prepared;
    /// Null for a learner's own model.
    std::shared_ptr<const Prepared> prepared(const StoredAttempt& stored);

    std::mutex mutex_;
    std::map<const Variant*, std::shared_ptr<Prepared>> kept_;
};

} // namespace weightroom
