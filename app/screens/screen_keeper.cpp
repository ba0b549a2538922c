#include "app/screens/screen_keeper.h"

#include "app/widgets/ui.h"

namespace weightroom {
namespace {

/// Longer than the gap between two keys of someone typing.
constexpr double settle_seconds = 0.4;
/// Someone who types without a gap loses no more than this to a crash.
constexpr double longest_unkept_typing_seconds = 2;

} // namespace

void ScreenKeeper::keep_soon(std::string text) {
    if (text != last_seen_) {
        unkept_since_ = last_seen_ == kept_ ? ImGui::GetTime() : unkept_since_;
        typed_ = typed_ || ui().was_typing;
        last_seen_ = std::move(text);
        still_since_ = ImGui::GetTime();
    }
    if (last_seen_ == kept_) {
        typed_ = false;
        return;
    }
    const double wait = still_since_ + settle_seconds - ImGui::GetTime();
    if (wait > 0 && !(typed_ && ImGui::GetTime() > unkept_since_ + longest_unkept_typing_seconds)) {
        wake_in(wait);
    } else {
        keep(last_seen_);
    }
}

void ScreenKeeper::keep(std::string text) {
    kept_ = std::move(text);
    if (std::exchange(typed_, false)) {
        wake_in(0); // The status bar has been drawn already.
    }
    try {
        work_.remember_screen(kept_);
        trouble_.clear();
    } catch (const InputError& error) {
        trouble_ = error.what();
    }
}

} // namespace weightroom
