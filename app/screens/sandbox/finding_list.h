#pragma once

#include "app/screens/sandbox/sandbox_desk.h"

namespace weightroom {

/// The findings of a diagnosis, faults apart from notes. One is open at a time, with its reason and its fix.
class FindingList {
public:
    void draw(SandboxDesk& desk, std::span<const Finding> findings);
    /// For a new diagnosis. What is open and what is marked follow their finding, until it is mended.
    void follow(SandboxDesk& desk, std::span<const Finding> findings);

private:
    void draw_finding(SandboxDesk& desk, const Finding& finding, std::size_t index, const std::string& joint);
    void draw_buttons(SandboxDesk& desk, const Finding& finding);

    std::optional<std::size_t> open_;
    std::optional<Finding> opened_; ///< By the user.
    std::optional<Finding> shown_;
    bool scroll_to_open_ = false;
};

} // namespace weightroom
