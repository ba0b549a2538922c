#pragma once

#include <set>

#include "app/screens/action_queue.h"
#include "app/screens/clip_list.h"
#include "app/screens/flight.h"
#include "app/screens/inspection.h"
#include "app/screens/screen_keeper.h"
#include "app/screens/screen_state.h"
#include "app/viewport/stage.h"

namespace weightroom {

class PictureMode;

/// What the panels of a screen share: the open work, the way to it for Actions, and whatever is shown ahead
/// of it while a drag, a glide or an Action is under way. A panel that takes a Desk works in a lesson and in
/// the Sandbox alike; the virtual functions are all that those two decide for themselves.
class Desk {
public:
    virtual ~Desk() = default;
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    const OpenWork& work() const { return work_; }
    const Workbench& bench() const { return work_.bench(); }
    const Body& body() const { return bench().body(); }
    const ActionQueue& queue() const { return queue_; }

    /// Once a frame, before anything is drawn.
    virtual void update();
    /// Once a frame, afterwards: stores the screen's state when it has been still for a moment.
    void remember_soon() { keeper_.keep_soon(screen_text()); }
    /// Whether an Action, or some typing, has yet to be stored.
    bool storing() const { return !queue_.empty() || keeper_.holds_unkept_typing(); }
    /// Sees every Action through, except a bind, and stores the screen's state.
    void finish();
    /// Why the work is not in the store. Empty when it is.
    std::string store_trouble() const;

    void send(Action action);
    /// As `send`, but any glide goes on.
    void send_in_flight(Action action);
    void cancel() { queue_.cancel(); }

    /// The pose on screen.
    const Pose& pose() const { return pose_; }
    /// Shows a pose without sending it, until `release_pose`.
    void hold_pose(const Pose& pose);
    /// Sends the pose that is held, after the farthest that it went along `movement` if that was farther.
    void release_pose();
    /// Says that the playhead has moved, if there is a pose for that to clear.
    void leave_playhead();
    /// Glides there, and sends the pose.
    void fly_to(const Pose& pose, const Camera& camera);
    void fly_to(const Camera& camera) { fly_to(flight_ ? flight_->to.pose : pose_, camera); }
    bool flying() const { return flight_.has_value(); }
    /// Ends any glide at once, so that the learner can take over.
    void land();

    /// The weights on screen.
    const std::shared_ptr<const Weights>& weights() const;
    /// Shows these in place of the workbench's, until `release_weights`.
    void hold_weights(std::shared_ptr<const Weights> weights);
    /// Sends the Action that makes the held weights, which stay on screen until it has had its turn. With
    /// none, they are dropped.
    void release_weights(std::optional<Action> action);

    /// The rigging on screen.
    const std::shared_ptr<const Rigging>& rigging() const;
    /// Shows what the Action would do to the rigging, until `release_rigging`. It adds and moves no joint.
    void hold_rigging(const RigAction& action);
    /// Sends the Action that is held, whose result stays on screen until it has had its turn; or drops it.
    void release_rigging(bool send_it = true);
    /// Like `why_not_edit`, but a mesh needs no skeleton to be rigged.
    std::string_view why_not_rig() const { return bench().tests_poses() ? "" : why_not_edit(); }
    /// Those that are not drawn, in order: of hidden collections, and what a clip leaves behind.
    std::vector<JointId> hidden_joints() const;

    const ClipList& clips() const { return clips_; }
    /// Goes on in the take, or starts it.
    void play(std::string_view take);

    /// Puts the body on the stage with these weights, in the pose and at the playhead on screen.
    void show(Stage& stage, const std::shared_ptr<const Weights>& weights, const Shading& shading = {}) const;
    void choose_joint(JointId joint);
    /// Esc: puts away one thing at a time, the most recent first.
    void put_away();
    /// The vertices to draw marked: those that the last edit could not handle, or else `marked`.
    std::span<const VertexId> marks() const { return unhandled_.empty() ? marked() : unhandled_; }
    void put_marks_away();
    /// Marks these until the next edit.
    void point_out(std::vector<VertexId> vertices) { unhandled_ = std::move(vertices); }
    /// Gives a reply that comes from no Action.
    void say(std::string reply, Tone tone = Tone::plain);

    /// Each of these is empty when the thing can be done.
    virtual std::string_view why_not_pose() const = 0;
    virtual std::string_view why_not_edit() const = 0;
    virtual std::string_view why_not_view(View view) const = 0;
    /// In the order to show them.
    virtual std::span<const Tool> tools() const = 0;
    /// Whether every setting is on show. A lesson folds away what a beginner does not need.
    virtual bool shows_every_setting() const { return false; }
    /// A few words beside the tools while they cannot be used.
    virtual std::string_view tools_note() const = 0;
    /// What the brush's size is a multiple of.
    virtual float usual_brush_radius() const = 0;
    /// More influences than this show as too many.
    virtual int influence_limit() const = 0;
    /// What is said while the Action takes long.
    virtual std::string doing(const Action& action) const = 0;
    /// The one movement that is under test, if there is one.
    virtual std::optional<Turn> movement() const { return std::nullopt; }
    virtual Skinning skinning() const { return {}; }
    /// The pose, with any joints that follow others turned as well.
    virtual Pose driven(Pose pose) const { return pose; }
    /// What the pointer is for, where the screen knows better than the viewport.
    virtual std::string_view pointer_advice() const { return {}; }
    /// The model's colours, props and clips. Null for bare clay.
    virtual std::shared_ptr<const Outfit> outfit() const { return nullptr; }
    /// Vertices that are being pointed out.
    virtual std::span<const VertexId> marked() const { return {}; }
    virtual void clear_marks() {}
    /// A click in the viewport, on the skin or not.
    virtual void place_marker(const std::optional<Hit>& hit) { marker = hit; }
    /// What has taken over the viewport. Null when nothing has.
    virtual PictureMode* picture_mode() { return nullptr; }
    /// What an undo would take back: "Smooth". Empty when there is nothing.
    virtual std::string next_undo() const;
    /// All that is stored of the screen.
    virtual std::string screen_text() const { return text_of(state); }

    ScreenState state;
    ToolScratch scratch;
    std::optional<Hit> marker; ///< Where the skin was last clicked.
    Inspection inspection;     ///< Of the vertex under the marker.
    std::set<std::string> hidden_collections;
    bool reply_is_new = false;
    bool unframed = false; ///< The camera is yet to be fitted to the model, which only the viewport can do.

protected:
    /// `work` outlives every call but the destructor.
    Desk(OpenWork& work, Decider decider, ScreenState opening);

    /// What follows on screen from an Action, beyond its reply.
    virtual void take_up(const Handled& handled) = 0;
    void take_off(Flight flight);

private:
    void take_up_next();
    void advance_flight();
    /// Lets go of whatever counted on the joints as they were.
    void follow_rig(const Skeleton& was);
    void follow_clips();
    /// What is judged in a lesson is the pose alone, so no clip stays under one.
    void leave_clip_for(const Pose& pose);

    OpenWork& work_;
    ActionQueue queue_;
    ScreenKeeper keeper_;

    Pose pose_;
    std::optional<Pose> farthest_; ///< Of the drag under way.
    std::optional<Flight> flight_;
    std::shared_ptr<const Weights> preview_;
    bool weights_held_ = false;
    std::shared_ptr<const Rigging> rigging_preview_;
    std::optional<Action> rigging_held_;
    ClipList clips_;
    std::vector<VertexId> unhandled_;
};

/// Why a slow Action must wait. Empty when nothing is under way.
std::string_view while_working(const Desk& desk);

/// Leaves the bare model in the viewport: no clip, nothing in hand, no comparison and no marker.
void clear_picture(Desk& desk);
/// That, and the bind pose, as a mode that works there needs.
void come_to_rest(Desk& desk);
/// Whether the model is still so. A marker does not count.
bool is_at_rest(const Desk& desk);

/// Turns the viewport to its Compare tab, where no tool works.
void start_comparing(Desk& desk);

} // namespace weightroom
