#include "app/stored_session.h"

namespace weightroom {
namespace {

progress::Entry entry_for(const Decision& decision, const Photographer& photographer) {
    const auto& [action, attempt, outcome] = decision;
    const Skeleton& skeleton = attempt.body().skeleton;
    progress::Entry entry{.action = {.at = progress::now(),
                                     .json = action_text(action, skeleton),
                                     .outcome = std::string(name_of(outcome.tone)),
                                     .reply = outcome.reply,
                                     .complete = attempt.complete()}};
    if (outcome.checkpoint) {
        entry.checkpoint = {*outcome.checkpoint, save_checkpoint(attempt, *outcome.checkpoint)};
    }
    for (const Shot& shot : outcome.shots) {
        entry.screenshots.push_back({std::string(name_of(shot.role)), pose_text(shot.pose, skeleton),
                                     camera_text(shot.camera), shot.redrawn, photographer(attempt, shot)});
    }
    if (const auto* reflect = std::get_if<action::Reflect>(&action);
        reflect != nullptr && outcome.accepted()) {
        entry.reflection = {attempt.lesson().question, reflect->text};
    }
    for (const Criterion criterion : attempt.lesson().criteria) {
        entry.criteria.emplace(name_of(criterion), attempt.met(criterion));
    }
    return entry;
}

class StoredSession final : public Session {
public:
    StoredSession(progress::Store& store, progress::Position position, Opening opening)
        : store_(store),
          position_(position),
          attempt_(std::move(opening.attempt)),
          model_name_(std::move(opening.model_name)),
          screen_(store.screen(position.attempt)) {}

    ~StoredSession() override {
        try {
            save();
        } catch (const progress::StoreError&) {
            // The call that first failed has given the cause, and the caller has chosen to leave.
        }
    }

    const Attempt& attempt() const override { return attempt_; }
    const std::string& model_name() const override { return model_name_; }

    void commit(Decision decision, const Photographer& photographer) override {
        unsaved_.push_back(entry_for(decision, photographer));
        attempt_ = std::move(decision.attempt);
        using_store([&] { save(); });
    }

    bool saved() const override { return unsaved_.empty() && screen_saved_; }

    void remember_screen(const std::string& json) override {
        screen_saved_ = screen_saved_ && json == screen_;
        screen_ = json;
        using_store([&] { save(); });
    }

    std::string remembered_screen() const override { return screen_; }

private:
    void save() {
        if (!unsaved_.empty()) {
            const progress::Position reached = store_.append(position_, unsaved_, save_state(attempt_));
            screen_saved_ = screen_saved_ && reached.attempt == position_.attempt;
            position_ = reached;
            unsaved_.clear();
        }
        if (!screen_saved_) {
            store_.set_screen(position_.attempt, screen_);
            screen_saved_ = true;
        }
    }

    progress::Store& store_;
    progress::Position position_;
    Attempt attempt_;
    std::string model_name_;
    std::vector<progress::Entry> unsaved_;
    std::string screen_;
    bool screen_saved_ = true;
};

} // namespace

std::string_view name_of(Tone tone) {
    constexpr std::array names{"plain", "success", "miss", "refused"};
    return names[static_cast<std::size_t>(tone)];
}

Decision decide(Attempt attempt, Action action, Task& task) {
    Outcome outcome = attempt.apply(action, task);
    return {std::move(action), std::move(attempt), std::move(outcome)};
}

std::unique_ptr<Session> stored_session(progress::Store& store, progress::Position position,
                                        Opening opening) {
    return std::make_unique<StoredSession>(store, position, std::move(opening));
}

} // namespace weightroom
