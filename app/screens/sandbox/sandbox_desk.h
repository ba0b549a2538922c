#pragma once

#include "app/screens/desk.h"
#include "app/screens/joint_mover.h"
#include "app/screens/rigging/rig_panels.h"
#include "app/screens/sandbox/trials.h"
#include "app/shelf.h"

namespace weightroom {

/// The place of the Rig page among the pages.
inline constexpr std::size_t rig_page_number = 3;

/// The desk of the Sandbox: a model in its own colours, every tool, and the binds being compared.
class SandboxDesk final : public Desk {
public:
    SandboxDesk(std::unique_ptr<SandboxSession> session, std::shared_ptr<const Outfit> outfit);

    const Sandbox& sandbox() const { return session_->sandbox(); }
    /// What could not be read or cannot be shown.
    std::vector<std::string> warnings() const;
    /// Gives the warnings as the reply.
    void show_warnings();

    /// The Action for this method, with those of the settings on screen that it uses.
    action::Bind bind_with(BindMethod method) const;
    /// The Action that makes these the weights. Nothing for the present ones.
    std::optional<action::Bind> bind_for(const Contender& contender) const;

    void update() override;
    std::string_view why_not_pose() const override { return sandbox().why_not_bind(); }
    std::string_view why_not_edit() const override { return sandbox().why_not_bind(); }
    std::string_view why_not_view(View view) const override;
    std::span<const Tool> tools() const override { return all_tools; }
    bool shows_every_setting() const override { return true; }
    std::string_view tools_note() const override { return "need a skeleton"; }
    float usual_brush_radius() const override;
    int influence_limit() const override { return options.limit; }
    std::string doing(const Action& action) const override;
    std::shared_ptr<const Outfit> outfit() const override { return outfit_; }
    std::string_view pointer_advice() const override;
    PictureMode* picture_mode() override { return mover.on() ? &mover : rig_panels.mode(); }
    std::string next_undo() const override;
    std::string screen_text() const override { return text_of(state, options); }
    std::span<const VertexId> marked() const override { return shown_finding; }
    void clear_marks() override { shown_finding.clear(); }
    /// Flies there at rest, then plays the pose, takes it back and plays it again.
    void play_at(const Camera& camera, const Pose& pose);

    std::vector<VertexId> shown_finding; ///< Its vertices, which are marked.
    SandboxState options;
    Trials trials;
    JointMover mover{*this, [this] { return bind_with(options.method); }};
    RigPanels rig_panels{*this};
    bool dragging_setting = false; ///< Set in each frame that a bind's slider is held.

private:
    void take_up(const Handled& handled) override;
    void greet();

    std::unique_ptr<SandboxSession> session_;
    std::shared_ptr<const Outfit> outfit_;
    std::size_t last_page_ = 0;
};

} // namespace weightroom
