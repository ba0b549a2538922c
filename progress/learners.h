#pragma once

// The people who share a store. Everything throws StoreError, and a call that throws has changed nothing.

#include "engine/platform/disk.h"
#include "progress/store.h"

namespace weightroom::progress {

struct LearnerSummary {
    std::string name;
    std::string track; ///< Their setting of that name. Empty if they have not chosen.
    std::size_t attempts = 0;
    std::size_t sandboxes = 0;
    std::size_t pictures = 0;
    std::size_t reflections = 0;
};

/// In order of name.
std::vector<LearnerSummary> list_learners(Store& store);

/// Whose work it is when nobody is named: "Learner", under whatever name they have taken since. The first
/// learner that `add_learner` puts in a store takes that place too.
std::string default_learner(Store& store);

/// A typed name without the spaces around it, of whatever script.
std::string tidy_name(std::string_view typed);

/// Why nobody can be given this name, for the user. Empty when they can. `present` is the name that they have
/// now, if any.
std::string why_not_name(Store& store, std::string_view name, std::string_view present = {});

/// These two refuse what `why_not_name` does.
void add_learner(Store& store, std::string_view name, const Settings& settings);
void rename_learner(Store& store, std::string_view name, std::string_view new_name);

/// Writes a store that has all of this learner's work, as its default learner, and nothing of anyone else's.
/// It replaces `file`, unless that is a store which some program has open.
void export_learner(Store& store, std::string_view name, const std::filesystem::path& file);

/// Removes every row of the learner's, and the models that nobody else uses, and overwrites the space.
/// The automatic backups, which hold their work too, give way to a new one.
void delete_learner(Store& store, std::string_view name);

/// Says to every program on this machine that a learner's work is open, until it ends or its program dies.
/// Open work is saved under a name and a row number, so a held learner is neither renamed nor deleted.
class LearnerHold : public FolderClaim {
public:
    LearnerHold(Store& store, std::string_view name);
};

} // namespace weightroom::progress
