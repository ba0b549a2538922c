#include "app/screens/screen_keeper.h"

#include "app/widgets/ui.h"

namespace weightroom {
namespace {

/// Longer than the gap between two keys of someone typing.
constexpr double settle_seconds = 0.4;

} // namespace

void ScreenKeeper::keep_soon(std::string text) {
    if (text != last_seen_) {
        last_seen_ = std::move(text);
        still_since_ = ImGui::GetTime();
    }
    if (last_seen_ == kept_) {
        return;
    }
    const double wait = still_since_ + settle_seconds - ImGui::GetTime();
    if (wait > 0) {
        wake_in(wait);
    } else {
        keep(last_seen_);
    }
}

void ScreenKeeper::keep(std::string text) {
    kept_ = std::move(text);
    try {
        work_.remember_screen(kept_);
        trouble_.clear();
    } catch (const InputError& error) {
        trouble_ = error.what();
    }
}

} // namespace weightroom
