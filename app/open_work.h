#pragma once

// What a lesson's session and the Sandbox's have in common: a workbench whose every Action goes to the store.

#include <functional>

#include "engine/error.h"
#include "exercises/saved.h"
#include "progress/store.h"

namespace weightroom {

/// An attempt or a sandbox in the store, open for work.
class OpenWork {
public:
    /// Tries once more to store whatever is unsaved.
    virtual ~OpenWork();
    OpenWork(const OpenWork&) = delete;
    OpenWork& operator=(const OpenWork&) = delete;

    virtual const Workbench& bench() const = 0;
    /// The name of the model's file. Empty for a lesson's own character.
    const std::string& model_name() const { return model_name_; }
    progress::AttemptId stored_id() const { return position_.attempt; }
    /// Whether everything committed has reached the store.
    bool saved() const { return unsaved_.empty() && screen_saved_; }

    /// Whatever else the screen needs in order to reopen where it was (camera, view, a half-written answer),
    /// as JSON. Stores any work that is still unsaved too, and throws as `record` does.
    void remember_screen(const std::string& json);
    const std::string& remembered_screen() const { return screen_; }

protected:
    OpenWork(progress::Store& store, progress::Position position, std::string model_name);

    /// Stores an Action and the state after it, in one transaction. If that fails this throws InputError; the
    /// work is then still in memory, and is stored along with the next that succeeds, or when this ends.
    void record(progress::Entry entry, std::string state);

private:
    void save();

    progress::Store& store_;
    progress::Position position_;
    std::string model_name_;
    std::vector<progress::Entry> unsaved_;
    std::string state_;
    std::string screen_;
    bool screen_saved_ = true;
};

/// An Action that has been applied to a copy of the work.
struct Verdict {
    Outcome outcome;
    std::function<void()> commit; ///< Takes up the copy and stores it, on the store's thread.
};

/// Copies the work as it is now, and returns the slow part of an Action on that copy, for any thread.
using Decider = std::function<std::function<Verdict(Task&)>(const Action&)>;

/// "plain", "success", "miss" or "refused", as the store and the command line spell it.
std::string_view name_of(Tone tone);

/// The Action, its reply and its checkpoint.
progress::Entry entry_for(const Action& action, const Outcome& outcome, const Workbench& before,
                          const Workbench& after);

/// `work` must outlive the result.
CheckpointSource checkpoints_in(const progress::SavedWork& work);

/// A failure that saving elsewhere would get round.
class UnsavedWork : public InputError {
public:
    using InputError::InputError;
};

/// Runs `work`, and passes on a failure of the store as an InputError, which is what the program shows.
template <typename Work>
auto using_store(const Work& work) {
    try {
        return work();
    } catch (const progress::StoreError& error) {
        using Cause = progress::StoreError::Cause;
        if (error.cause() == Cause::unwritable || error.cause() == Cause::locked) {
            throw UnsavedWork(error.what());
        }
        throw InputError(error.what());
    }
}

} // namespace weightroom
