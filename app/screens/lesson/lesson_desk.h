#pragma once

#include "app/course.h"
#include "app/screens/desk.h"
#include "app/screens/rigging/rig_panels.h"
#include "exercises/steps.h"

namespace weightroom {

/// Why nothing can be read during the reflection.
inline constexpr std::string_view hidden_for_the_card =
    "The lesson's text is hidden until you have answered.";

/// The desk of a lesson: an attempt, its pictures, and the faults that are being pointed out.
class LessonDesk final : public Desk {
public:
    static constexpr float even_wipe = 0.5F;

    LessonDesk(std::unique_ptr<Session> session, Photographer photographer);

    const Attempt& attempt() const { return session_->attempt(); }

    /// The movement at hand, or another of the lesson's.
    void sweep(std::optional<Turn> turn = {});
    /// The weights that the attempt's picture in that role shows; without such a picture, the present ones.
    const std::shared_ptr<const Weights>& weights_in(ShotRole role) const;
    /// Puts on the stage the rig that the picture in that role is of, in this pose.
    void show_as_in(Stage& stage, ShotRole role, const Pose& pose, const Shading& shading) const;
    /// Goes to a failing gate's vertices, and keeps them marked while they fail.
    void show_gate(const Gate& gate);
    std::optional<GateKind> gate_shown() const { return marked_gate_; }
    /// For a click that costs the learner a try or a hint.
    void send_if_meant(Action action);
    void take_before();
    void take_after();
    /// Shows before and after together, in the pose and camera of the pictures.
    void compare(float before_share = even_wipe);

    std::string_view why_not_pose() const override;
    std::string_view why_not_edit() const override;
    std::string_view why_not_view(View view) const override;
    std::span<const Tool> tools() const override { return attempt().lesson().tools; }
    std::string_view tools_note() const override;
    float usual_brush_radius() const override { return attempt().brush_radius(); }
    int influence_limit() const override { return attempt().record().limit; }
    std::string doing(const Action& action) const override;
    std::optional<Turn> movement() const override { return movement_; }
    Skinning skinning() const override;
    Pose driven(Pose pose) const override;
    std::string_view pointer_advice() const override;
    std::span<const VertexId> marked() const override;
    void clear_marks() override;
    void place_marker(const std::optional<Hit>& hit) override;
    PictureMode* picture_mode() override { return mode != nullptr ? mode : rig_panels.mode(); }

    /// It may be done already, and then its tools stay open until the learner goes on.
    const LessonStep* step_being_read = nullptr;
    PictureMode* mode = nullptr; ///< Set by the panel of a lesson whose joints can be moved.
    RigPanels rig_panels{*this};
    std::string_view way_out = "Back to the course"; ///< What its last button says, with no lesson to follow.
    /// The step has only now come up under the pointer, so a click was meant for the step before.
    bool step_just_changed = false;
    bool naming_fault = false; ///< The names for a spot at the marker are on offer.
    float wipe = even_wipe;    ///< The share of a comparison that shows the before.

private:
    void take_up(const Handled& handled) override;
    void take_up_sight(const Sight& sight, bool found_by_learner);
    void copy_shot_weights();
    void leave_what_is_closed();

    std::unique_ptr<Session> session_;
    std::array<std::shared_ptr<const Weights>, 2> shot_weights_;
    std::vector<VertexId> marked_;
    std::optional<GateKind> marked_gate_;
    std::optional<Turn> movement_;
};

} // namespace weightroom
