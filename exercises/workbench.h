#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/body.h"
#include "engine/edit/balance.h"
#include "engine/edit/selection.h"
#include "engine/pose.h"
#include "engine/skin/backend.h"

namespace weightroom {

/// Numbers a workbench's checkpoints from 0, in the order that they were made.
using CheckpointId = std::uint32_t;

struct JointChange {
    JointId joint = 0;
    Joint before;
    Joint after;
};

struct Rigging; // exercises/rigging/rigging.h

struct RigState {
    Skeleton skeleton;
    std::shared_ptr<const Rigging> rigging;
};

struct RigChange {
    RigState before;
    RigState after;
};

/// The rows that one edit changed, the joints that it moved, and whatever else it did to the rig.
struct Edit {
    CheckpointId id = 0;
    std::string label; ///< "Smooth", "Limit to 4".
    std::vector<VertexId> vertices;
    Weights before; ///< One row for each of `vertices`.
    Weights after;
    std::vector<JointChange> joints;
    std::optional<RigChange> rig;
};

/// A body, its rigging and weights, its pose, selection and locks, and the edits that led here. Cheap to
/// copy: nothing large is ever changed in place. exercises/editing.h applies Actions to it.
class Workbench {
public:
    /// With no rigging, its bones are bare.
    explicit Workbench(std::shared_ptr<const Body> body, std::shared_ptr<const Rigging> rigging = nullptr);

    const Body& body() const { return *body_; }
    /// The same pointer for as long as the mesh and the skeleton are unchanged.
    const std::shared_ptr<const Body>& shared_body() const { return body_; }
    const Rigging& rigging() const { return *rigging_; }
    const std::shared_ptr<const Rigging>& shared_rigging() const { return rigging_; }
    RigState rig_state() const { return {body_->skeleton, rigging_}; }
    const Weights& weights() const { return *weights_; }
    /// The workbench where its history begins, at rest. It costs nothing.
    Workbench at_start() const;
    /// The weights there, which number the joints as they were then.
    const Weights& starting_weights() const { return *start_; }
    /// The same pointer for as long as the weights, the body and the rigging are unchanged.
    const std::shared_ptr<const Weights>& shared_weights() const { return weights_; }
    const Pose& pose() const { return pose_; }
    /// Whether the pose is only a test, and no part of judged work. Every joint then turns every way.
    bool tests_poses() const { return tests_poses_; }
    /// The joint's motion, with the range that the pose may use.
    Motion motion(JointId joint, Axis axis) const;
    /// In order, with every copy of each point. Empty when nothing is selected.
    const std::vector<VertexId>& selected() const { return *selected_; }
    /// Where an edit applies: the selected points, or with none the whole mesh.
    Selection selection() const;
    const JointLocks& locks() const { return rules_.locks; }
    const EditRules& rules() const { return rules_; }
    /// Whether Limit and Clean leave sums under 1 even under auto-normalise. Lessons teach the step that
    /// mends that.
    bool leaves_short_sums() const { return leaves_short_sums_ || !rules_.normalize; }

    /// Where heavy edits and diagnoses run. Their results are the same on any.
    Backend& backend() const { return *backend_; }

    /// It outlives the workbench, and its copies.
    void set_backend(Backend& backend) { backend_ = &backend; }
    /// The body has the same mesh, and as many joints.
    void set_body(std::shared_ptr<const Body> body);
    /// Takes up another skeleton and rigging, and refits the mesh to them. The pose and the locks follow
    /// their joints. The weights do not, so an `edit` comes next.
    void adopt(const RigState& state, Task& task);
    void set_pose(const Pose& wanted);
    void set_tests_poses(bool on) { tests_poses_ = on; }
    void select(std::vector<VertexId> vertices);
    void set_locks(JointLocks locks) { rules_.locks = std::move(locks); }
    void set_auto_normalize(bool on) { rules_.normalize = on; }
    void set_leaves_short_sums(bool on) { leaves_short_sums_ = on; }
    /// Begins a new history from these weights, with nothing selected or locked.
    void start_from(Weights weights);
    /// Makes these the weights, as one undo step, and forgets what could be redone. Null when nothing
    /// differs. `joints` says how `set_body` has changed the skeleton for this step, and `rig` what
    /// `adopt` did, which undo takes back too. It costs only what differs, if the weights were made by
    /// `sharing` the present ones.
    const Edit* edit(Weights weights, std::string label, std::vector<JointChange> joints = {},
                     std::optional<RigChange> rig = {});

    /// The number that the next edit will take.
    CheckpointId next_checkpoint() const { return next_checkpoint_; }
    void set_next_checkpoint(CheckpointId id) { next_checkpoint_ = id; }

    /// What `undo` and `redo` would act on. Null at that end of the history.
    const Edit* next_undo() const;
    const Edit* next_redo() const;
    void undo();
    void redo();

    /// Every edit, those that have been undone included; the first `edits_done` of them are in effect.
    const std::vector<std::shared_ptr<const Edit>>& history() const { return history_; }
    std::size_t edits_done() const { return done_; }

private:
    void write_rows(const std::vector<VertexId>& vertices, const Weights& rows);
    void write_rig(const Edit& edit, Joint JointChange::*joint_side, RigState RigChange::*rig_side);

    Backend* backend_ = &cpu_backend();
    std::shared_ptr<const Body> body_;
    std::shared_ptr<const Rigging> rigging_;
    std::shared_ptr<const Body> first_body_;
    std::shared_ptr<const Rigging> first_rigging_;
    std::shared_ptr<const Weights> start_;
    std::shared_ptr<const Weights> weights_;
    Pose pose_;
    bool tests_poses_ = false;
    std::shared_ptr<const std::vector<VertexId>> selected_;
    EditRules rules_;
    bool leaves_short_sums_ = true;
    std::vector<std::shared_ptr<const Edit>> history_;
    std::size_t done_ = 0;
    CheckpointId next_checkpoint_ = 0;
};

} // namespace weightroom
