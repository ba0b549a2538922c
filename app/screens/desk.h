#pragma once

#include "app/screens/action_queue.h"
#include "app/screens/screen_state.h"

namespace weightroom {

/// What the panels of the lesson screen share: the open attempt, the way to it for Actions, and whatever is
/// shown ahead of it while a drag, an animation or an Action is under way.
class Desk {
public:
    Desk(std::unique_ptr<Session> session, Photographer photographer);

    const Session& session() const { return *session_; }
    const Attempt& attempt() const { return session_->attempt(); }
    const Body& body() const { return attempt().body(); }
    const ActionQueue& queue() const { return queue_; }

    /// Once a frame, before anything is drawn.
    void update();
    /// Once a frame, afterwards: stores the screen's state when it has been still for a moment.
    void remember_soon();
    /// Sees every Action through, except a bind, and stores the screen's state.
    void finish();
    /// Why the work is not in the store. Empty when it is.
    std::string store_trouble() const;

    void send(Action action);
    void cancel() { queue_.cancel(); }

    /// The pose on screen.
    const Pose& pose() const { return pose_; }
    /// Shows a pose without sending it, until `release_pose`.
    void hold_pose(const Pose& pose);
    /// Sends the pose that is held, after the farthest that it went if that was farther.
    void release_pose();
    /// Glides there, and sends the pose.
    void fly_to(const Pose& pose, const Camera& camera);
    void fly_to(const Camera& camera) { fly_to(flight_ ? flight_->to_pose : pose_, camera); }
    void sweep();
    bool flying() const { return flight_.has_value(); }
    /// Ends any glide at once, so that the learner can take over.
    void land();

    /// The weights on screen.
    const std::shared_ptr<const Weights>& weights() const;
    /// Shows the stroke without sending it, until `release_stroke`.
    void hold_stroke(const action::Stroke& stroke);
    void release_stroke(action::Stroke stroke);
    /// The weights that the attempt's picture in that role shows; without such a picture, the present ones.
    const std::shared_ptr<const Weights>& weights_in(ShotRole role) const;

    /// Goes to a failing gate's vertices, and keeps them marked while they fail.
    void show_gate(const Gate& gate);
    const std::vector<VertexId>& marked() const;
    void clear_marks();

    void take_before();
    void take_after();
    /// Shows before and after together, in the pose and camera of the pictures.
    void compare(float before_share = 0.5F);
    void choose_joint(JointId joint);

    ScreenState state;
    std::optional<Hit> marker; ///< Where the skin was last clicked.
    bool naming_fault = false; ///< The names for a spot at the marker are on offer.
    bool reply_is_new = false;
    float wipe = 0.5F; ///< The share of a comparison that shows the before.

private:
    struct Flight {
        Pose from_pose;
        Pose to_pose;
        Camera from_camera;
        Camera to_camera;
        double start = 0;
        double seconds = 0;
        std::optional<Action> then;
    };

    void take_up(const Handled& handled);
    void take_up_sight(const Sight& sight, bool found_by_learner);
    void copy_shot_weights();
    void advance_flight();
    void remember();

    std::unique_ptr<Session> session_;
    ActionQueue queue_;

    Pose pose_;
    std::optional<Pose> farthest_; ///< Of the drag under way.
    std::optional<Flight> flight_;
    std::shared_ptr<const Weights> preview_;
    bool stroke_held_ = false;
    std::array<std::shared_ptr<const Weights>, 2> shot_weights_;

    std::vector<VertexId> marked_;
    std::optional<GateKind> marked_gate_;
    std::optional<Turn> movement_;

    std::string remembered_;
    std::string last_seen_;
    double still_since_ = 0;
    std::string screen_trouble_;
};

/// Why the rig cannot be posed, or edited, yet. Empty when it can.
std::string_view why_not_pose(const Attempt& attempt);
std::string_view why_not_edit(const Attempt& attempt);

} // namespace weightroom
