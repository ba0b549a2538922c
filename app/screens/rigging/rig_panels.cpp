#include "app/screens/rigging/rig_panels.h"

#include <algorithm>

#include "app/screens/desk.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

std::span<const RigStage> rig_stages() {
    static constexpr std::array<RigStage, 8> stages{{
        {Tool::preflight, "Pre-flight", "Check the mesh, and stand it the right way", preflight_panel},
        {Tool::markers, "Skeleton", "Rig a humanoid in one click, or from markers", markers_panel},
        {Tool::armature, "Armature", "Add, move, name and arrange bones", armature_panel},
        {Tool::controls, "Controls", "IK, handles and constraints", controls_panel},
        {Tool::shapes, "Shapes", "Blend shapes, and correctives sculpted in a pose", shapes_panel},
        {Tool::retarget, "Retarget", "Put another skeleton's motion on this one", retarget_panel},
        {Tool::walk, "Walk", "Make a walk for any number of legs", walk_panel},
        {Tool::final_check, "Final check", "Test the whole rig, and write it up for the animator",
         final_panel},
    }};
    return stages;
}

void RigPanels::show(std::optional<Tool> tool) {
    const std::span<const RigStage> stages = rig_stages();
    const auto found = std::ranges::find(stages, tool, &RigStage::tool);
    const RigStage* stage = !tool ? nullptr : found != stages.end() ? &*found : &stages.front();
    if (stage == stage_) {
        return;
    }
    put_down();
    desk_.point_out({});
    stage_ = stage;
    panel_ = nullptr;
    if (stage != nullptr) {
        std::unique_ptr<RigPanel>& made = made_[stage->tool];
        made = made ? std::move(made) : stage->make(desk_);
        panel_ = made.get();
        if (desk_.bench().tests_poses()) { // The Sandbox's tools are out of sight now.
            desk_.state.in_hand.reset();
        }
    }
}

void RigPanels::draw() {
    if (panel_ != nullptr) {
        panel_->draw();
    }
}

void RigPanels::draw_over(const PictureFrame& frame, const Figure& figure) const {
    if (panel_ != nullptr) {
        panel_->annotate(frame, figure);
    }
}

void RigPanels::draw_dialogs(const std::filesystem::path& folder) {
    if (panel_ != nullptr) {
        panel_->draw_dialogs(folder);
    }
}

void RigPanels::put_down() {
    desk_.release_rigging(false);
    if (panel_ != nullptr) {
        panel_->put_down();
    }
}

std::string doing_to_rig(const RigAction& action) {
    const Tool tool = tool_of(action);
    return tool == Tool::auto_rig || tool == Tool::markers ? "Fitting a skeleton…"
           : tool == Tool::retarget                        ? "Retargeting…"
                                                           : "Working…";
}

} // namespace weightroom
