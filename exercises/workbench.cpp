#include "exercises/workbench.h"

#include <algorithm>
#include <utility>

#include "engine/edit/move_joint.h"
#include "engine/io/spaces.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {
namespace {

/// How far a test pose turns a joint, either way, in a direction that anatomy gives it no range in.
constexpr float unnatural_degrees = 45;

} // namespace

Workbench::Workbench(std::shared_ptr<const Body> body, std::shared_ptr<const Rigging> rigging)
    : body_(std::move(body)), rigging_(std::move(rigging)) {
    if (!rigging_) {
        rigging_ =
            std::make_shared<const Rigging>(Rigging{.bones = std::vector<Bone>(body_->skeleton.size())});
    }
    start_from(Weights(body_->mesh.positions.size()));
}

void Workbench::set_body(std::shared_ptr<const Body> body) {
    body_ = std::move(body);
    weights_ = std::make_shared<const Weights>(weights_->sharing());
}

Workbench Workbench::at_start() const {
    Workbench first = *this;
    first.body_ = first_body_;
    first.rigging_ = first_rigging_;
    first.weights_ = start_;
    first.pose_ = {};
    first.history_.clear();
    first.done_ = 0;
    first.rules_ = {};
    return first;
}

void Workbench::adopt(const RigState& state, Task& task) {
    const std::shared_ptr<const Body> was = body_;
    if (state.rigging->refit != rigging_->refit) {
        // Always from the first mesh, so that undo gives back the very same one.
        Body body{
            state.rigging->refit == first_rigging_->refit
                ? first_body_->mesh
                : transformed(first_body_->mesh, state.rigging->refit * inverse(first_rigging_->refit))};
        body.surface = weld(body.mesh);
        set_body(with_skeleton(std::move(body), state.skeleton, task));
    } else if (state.skeleton.joints != was->skeleton.joints) {
        Body body = *was;
        if (!std::ranges::equal(state.skeleton.joints, was->skeleton.joints, {}, &Joint::name,
                                &Joint::name)) {
            body.symmetry = {};
        }
        set_body(with_skeleton(std::move(body), state.skeleton, task));
    } else {
        set_body(was);
    }
    rigging_ = state.rigging;
    if (state.skeleton.size() != was->skeleton.size()) {
        const Renumbering heirs = by_name(was->skeleton, state.skeleton);
        pose_ = renumbered(pose_, heirs);
        for (const JointId joint : std::exchange(rules_.locks, {})) {
            if (heirs[joint]) {
                rules_.locks.insert(*heirs[joint]);
            }
        }
    }
}

void Workbench::set_pose(const Pose& wanted) {
    const Pose pose = among_first(wanted, body_->skeleton.size());
    Skeleton ranges = body_->skeleton;
    for (const auto& entry : pose.turned()) {
        for (const Axis axis : all_axes) {
            ranges.joints[entry.first].motions[static_cast<std::size_t>(axis)] = motion(entry.first, axis);
        }
    }
    pose_ = within_ranges(ranges, pose);
}

Motion Workbench::motion(JointId joint, Axis axis) const {
    Motion range = body_->skeleton[joint].motion(axis);
    if (tests_poses_ && !range.moves()) {
        range.min_degrees = -unnatural_degrees;
        range.max_degrees = unnatural_degrees;
    }
    return range;
}

void Workbench::select(std::vector<VertexId> vertices) {
    selected_ = std::make_shared<const std::vector<VertexId>>(std::move(vertices));
}

Selection Workbench::selection() const {
    std::vector<Selection::Entry> entries;
    entries.reserve(selected_->size());
    for (const VertexId vertex : *selected_) {
        entries.push_back({body_->surface.point_of[vertex], 1});
    }
    return entries.empty() ? Selection() : Selection::of(std::move(entries));
}

void Workbench::start_from(Weights weights) {
    start_ = weights_ = std::make_shared<const Weights>(std::move(weights));
    first_body_ = body_;
    first_rigging_ = rigging_;
    history_.clear();
    done_ = 0;
    select({});
    rules_ = {};
}

const Edit* Workbench::edit(Weights weights, std::string label, std::vector<JointChange> joints,
                            std::optional<RigChange> rig) {
    Edit change{.id = next_checkpoint_,
                .label = std::move(label),
                .joints = std::move(joints),
                .rig = std::move(rig)};
    change.vertices = weights.rows_unlike(*weights_);
    for (const VertexId vertex : change.vertices) {
        change.before.push_back((*weights_)[vertex]);
        change.after.push_back(std::as_const(weights)[vertex]);
    }
    if (change.vertices.empty() && change.joints.empty() && !change.rig) {
        return nullptr;
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
    ++next_checkpoint_;
    history_.resize(done_++);
    return history_.emplace_back(std::make_shared<const Edit>(std::move(change))).get();
}

const Edit* Workbench::next_undo() const {
    return done_ > 0 ? history_[done_ - 1].get() : nullptr;
}

const Edit* Workbench::next_redo() const {
    return done_ < history_.size() ? history_[done_].get() : nullptr;
}

void Workbench::undo() {
    if (const Edit* last = next_undo()) {
        write_rig(*last, &JointChange::before, &RigChange::before);
        write_rows(last->vertices, last->before);
        --done_;
    }
}

void Workbench::redo() {
    if (const Edit* next = next_redo()) {
        write_rig(*next, &JointChange::after, &RigChange::after);
        write_rows(next->vertices, next->after);
        ++done_;
    }
}

void Workbench::write_rig(const Edit& edit, Joint JointChange::*joint_side, RigState RigChange::*rig_side) {
    if (edit.joints.empty() && !edit.rig) {
        return;
    }
    RigState state = edit.rig ? *edit.rig.*rig_side : rig_state();
    for (const JointChange& change : edit.joints) {
        state.skeleton.joints[change.joint] = placed_as(state.skeleton[change.joint], change.*joint_side);
    }
    Task unwatched;
    adopt(state, unwatched);
}

void Workbench::write_rows(const std::vector<VertexId>& vertices, const Weights& rows) {
    Weights weights = weights_->sharing();
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        weights[vertices[i]] = rows[i];
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
}

} // namespace weightroom
