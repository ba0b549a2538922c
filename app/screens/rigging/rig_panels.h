#pragma once

// The rigging tools come in panels, one for each stage of the work. A lesson and the Sandbox both show them.

#include <filesystem>
#include <map>
#include <memory>

#include "app/screens/picture_mode.h"
#include "exercises/vocabulary.h"

namespace weightroom {

class Desk;
struct RigAction;

class RigPanel {
public:
    explicit RigPanel(Desk& desk) : desk_(desk) {}
    virtual ~RigPanel() = default;
    RigPanel(const RigPanel&) = delete;
    RigPanel& operator=(const RigPanel&) = delete;

    /// Lays itself out from the cursor down.
    virtual void draw() = 0;
    virtual void annotate(const PictureFrame& /*frame*/, const Figure& /*figure*/) const {}
    /// After the whole screen. A file is looked for in `folder` first.
    virtual void draw_dialogs(const std::filesystem::path& /*folder*/) {}
    /// What has taken over the viewport. Null when nothing has.
    virtual PictureMode* mode() { return nullptr; }
    /// Gives the viewport back.
    virtual void put_down() {}

protected:
    Desk& desk_;
};

struct RigStage {
    Tool tool;
    std::string_view title;
    std::string_view summary;
    std::unique_ptr<RigPanel> (*make)(Desk&);
};

/// In the order of the work.
std::span<const RigStage> rig_stages();

std::unique_ptr<RigPanel> preflight_panel(Desk& desk);
std::unique_ptr<RigPanel> markers_panel(Desk& desk);
std::unique_ptr<RigPanel> armature_panel(Desk& desk);
std::unique_ptr<RigPanel> controls_panel(Desk& desk);
std::unique_ptr<RigPanel> shapes_panel(Desk& desk);
std::unique_ptr<RigPanel> retarget_panel(Desk& desk);
std::unique_ptr<RigPanel> walk_panel(Desk& desk);
std::unique_ptr<RigPanel> final_panel(Desk& desk);

/// A desk's panels, of which one at most is shown. Each is made when it is first wanted.
class RigPanels {
public:
    explicit RigPanels(Desk& desk) : desk_(desk) {}

    /// Once a frame.
    void show(std::optional<Tool> tool);
    /// Null when none is.
    const RigStage* shown() const { return stage_; }

    /// These are the shown panel's, and do nothing without one.
    void draw();
    void draw_over(const PictureFrame& frame, const Figure& figure) const;
    void draw_dialogs(const std::filesystem::path& folder);
    PictureMode* mode() { return panel_ != nullptr ? panel_->mode() : nullptr; }

private:
    void put_down();

    Desk& desk_;
    std::map<Tool, std::unique_ptr<RigPanel>> made_;
    const RigStage* stage_ = nullptr;
    RigPanel* panel_ = nullptr;
};

/// What is said while the Action takes long.
std::string doing_to_rig(const RigAction& action);

} // namespace weightroom
