#pragma once

#include <array>
#include <chrono>

#include "app/screens/drills/drill_session.h"
#include "app/viewport/stage.h"
#include "app/widgets/ui.h"

namespace weightroom::drill {

/// One round's picture, with its views above and its movement below. Once the round is answered, the fault is
/// ringed and the sound rig stands beside it.
class RoundView {
public:
    RoundView(std::shared_ptr<const Dealt> dealt, Graphics graphics);

    const std::shared_ptr<const Dealt>& dealt() const { return dealt_; }
    void draw(Rect rect, bool answered);

    bool playing() const { return playing_; }
    float share() const { return share_; }
    View view() const { return view_; }
    const Camera& camera() const { return camera_; }

private:
    using Clock = std::chrono::steady_clock;

    void reveal();
    void play();
    void advance();
    /// Until the answer the views show the rest pose, since their weights are not quite those that move.
    bool held_at_rest() const { return !revealed_ && view_ != View::shaded; }
    void pose_stage(std::size_t side);
    void draw_views(Rect rect);
    void draw_movement(Rect rect);
    void draw_picture(Rect rect);
    void steer(std::string_view name, Rect pane);

    std::shared_ptr<const Dealt> dealt_;
    std::array<Stage, 2> stages_; ///< The round's rig, and the sound one.
    Camera home_;
    Camera camera_;
    View view_ = View::shaded;
    bool revealed_ = false;
    float share_ = 0; ///< Of the movement, from 0 at rest to 1.
    bool playing_ = false;
    double swings_ = 0; ///< How far the playing has gone. Odd numbers are the end of the movement.
    Clock::time_point last_frame_;
};

} // namespace weightroom::drill
