#pragma once

#include "app/screens/preferences.h"
#include "app/screens/prompt_box.h"
#include "app/screens/request.h"
#include "app/screens/sandbox/exporter.h"
#include "app/screens/sandbox/page.h"
#include "app/screens/sandbox/side_by_side.h"
#include "app/screens/sandbox/transfer_chooser.h"
#include "app/screens/viewport_panel.h"

namespace weightroom {

/// The Sandbox with a model open.
class SandboxScreen {
public:
    SandboxScreen(std::unique_ptr<SandboxSession> session, std::shared_ptr<const Outfit> outfit,
                  Graphics graphics);

    std::optional<Request> draw(Rect rect, Preferences& preferences);

    SandboxDesk& desk() { return desk_; }
    const SandboxDesk& desk() const { return desk_; }

private:
    std::optional<Request> draw_left_panel(Rect rect, const Preferences& preferences);
    std::optional<Request> draw_heading(Rect rect);
    std::optional<Request> draw_ways_out(Rect rect, const Preferences& preferences);
    void draw_pages(Rect rect);
    void draw_right_panel(Rect rect);

    SandboxDesk desk_;
    std::vector<std::unique_ptr<Page>> pages_;
    ViewportPanel viewport_;
    SideBySide side_by_side_;
    PromptBox prompt_;
    Exporter exporter_;
    TransferChooser transfer_;
};

} // namespace weightroom
