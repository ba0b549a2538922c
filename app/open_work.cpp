#include "app/open_work.h"

namespace weightroom {

OpenWork::OpenWork(progress::Store& store, progress::Position position, std::string model_name)
    : store_(store),
      position_(position),
      model_name_(std::move(model_name)),
      screen_(store.screen(position.attempt)) {}

OpenWork::~OpenWork() {
    try {
        save();
    } catch (const progress::StoreError&) {
        // The call that first failed has given the cause, and the caller has chosen to leave.
    }
}

void OpenWork::record(progress::Entry entry, std::string state) {
    unsaved_.push_back(std::move(entry));
    state_ = std::move(state);
    using_store([&] { save(); });
}

void OpenWork::remember_screen(const std::string& json) {
    screen_saved_ = screen_saved_ && json == screen_;
    screen_ = json;
    using_store([&] { save(); });
}

void OpenWork::save() {
    if (!unsaved_.empty()) {
        const progress::Position reached = store_.append(position_, unsaved_, state_);
        screen_saved_ = screen_saved_ && reached.attempt == position_.attempt;
        position_ = reached;
        unsaved_.clear();
    }
    if (!screen_saved_) {
        store_.set_screen(position_.attempt, screen_);
        screen_saved_ = true;
    }
}

std::string_view name_of(Tone tone) {
    constexpr std::array names{"plain", "success", "miss", "refused"};
    return names[static_cast<std::size_t>(tone)];
}

progress::Entry entry_for(const Action& action, const Outcome& outcome, const Workbench& before,
                          const Workbench& after) {
    progress::Entry entry{.action = {.at = progress::now(),
                                     .json = action_text(action, before.body().skeleton),
                                     .outcome = std::string(name_of(outcome.tone)),
                                     .reply = outcome.reply}};
    if (outcome.checkpoint) {
        entry.checkpoint = {*outcome.checkpoint, save_checkpoint(after, *outcome.checkpoint)};
    }
    return entry;
}

CheckpointSource checkpoints_in(const progress::SavedWork& work) {
    return [&work](CheckpointId id) {
        const auto found = work.checkpoints.find(id);
        if (found == work.checkpoints.end()) {
            throw InputError("some of its weights are missing");
        }
        return found->second;
    };
}

} // namespace weightroom
