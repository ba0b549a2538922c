#pragma once

#include <functional>

#include "app/screens/picture_mode.h"
#include "app/widgets/controls.h"
#include "exercises/action.h"

namespace weightroom {

class Desk;

/// The Move joints mode. It shows a move ahead of the work, and sends it when the hand lets go.
class JointMover final : public PictureMode {
public:
    /// `bind` gives the bind that follows a move. With none, that is the work's own.
    JointMover(Desk& desk, std::function<action::Bind()> bind) : desk_(desk), bind_(std::move(bind)) {}

    bool on() const { return on_; }
    /// Brings the model to rest, with nothing in hand.
    void start();
    void stop();
    /// Once a frame. The mode ends when the user turns to anything else: a pose, a clip, a tool.
    void update();
    /// The button that starts and stops it.
    Button switch_button(float width, std::string_view why_not_open) const;

    /// With the move that is under way.
    Skeleton skeleton() const;
    /// Why no move can begin. Empty when one can.
    std::string_view why_not() const;
    /// These two move the joint at hand. Nudges that follow each other closely make one move.
    void move_to(Vec3 place);
    void nudge(Vec3 direction);
    /// The length of a nudge: a round number that suits the model's size.
    float step() const;

    bool take_pointer(const PictureFrame& frame, const Figure& figure, bool camera_has_it) override;
    void draw_over(const PictureFrame& frame) const override;

    bool mirror = true;

private:
    struct Drag {
        ImVec2 pressed_at;
        ImVec2 offset; ///< From the pointer to the joint, on screen.
    };

    void hold(Vec3 place);
    void send();
    void follow_drag(const PictureFrame& frame, const Drag& drag);
    void take_keys(const PictureFrame& frame);

    Desk& desk_;
    std::function<action::Bind()> bind_;
    bool on_ = false;
    std::optional<action::MoveJoint> move_;
    bool sent_ = false;
    std::optional<double> send_at_; ///< After a nudge.
    std::optional<Drag> drag_;
    std::optional<JointId> hovered_;
};

} // namespace weightroom
