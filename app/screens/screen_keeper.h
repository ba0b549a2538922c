#pragma once

#include "app/open_work.h"

namespace weightroom {

/// Stores a screen's state with its work, without a write for every key or every frame of a drag.
class ScreenKeeper {
public:
    explicit ScreenKeeper(OpenWork& work) : work_(work), kept_(work.remembered_screen()) {}

    /// Once a frame: stores the text when it has been the same for a moment.
    void keep_soon(std::string text);
    void keep(std::string text);
    bool holds_unkept_typing() const { return typed_; }
    /// Why the last text did not reach the store. Empty when it did.
    const std::string& trouble() const { return trouble_; }

private:
    OpenWork& work_;
    std::string kept_;
    std::string last_seen_;
    double still_since_ = 0;
    double unkept_since_ = 0;
    bool typed_ = false;
    std::string trouble_;
};

} // namespace weightroom
