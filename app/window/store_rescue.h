#pragma once

#include "app/screens/preferences.h"
#include "app/store_in_use.h"
#include "app/widgets/ui.h"

namespace weightroom {

/// What the window shows in place of everything else while the store cannot be opened. It is over once a
/// store is open, or the user has given up.
class StoreRescue {
public:
    explicit StoreRescue(StoreInUse& store);

    void draw(Rect rect);
    void ask_to_quit() { given_up_ = true; }
    bool quitting() const { return given_up_ || (store_.is_open() && aside_.empty()); }
    bool given_up() const { return given_up_; }
    const Preferences& preferences() const { return preferences_; }

private:
    void draw_damaged();
    void draw_refused();
    void draw_recovered();

    StoreInUse& store_;
    std::optional<progress::Backup> backup_;
    std::filesystem::path aside_; ///< Where the damaged file went, until that has been read.
    std::string failure_;
    Preferences preferences_;
    bool given_up_ = false;
};

} // namespace weightroom
