#include "exercises/workbench.h"

#include <utility>

#include "engine/edit/move_joint.h"

namespace weightroom {
namespace {

/// How far a test pose turns a joint, either way, in a direction that anatomy gives it no range in.
constexpr float unnatural_degrees = 45;

} // namespace

Workbench::Workbench(std::shared_ptr<const Body> body) : body_(std::move(body)) {
    start_from(Weights(body_->mesh.positions.size()));
}

void Workbench::set_body(std::shared_ptr<const Body> body) {
    body_ = std::move(body);
    weights_ = std::make_shared<const Weights>(weights_->sharing());
}

void Workbench::set_pose(const Pose& pose) {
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
    history_.clear();
    done_ = 0;
    select({});
    rules_ = {};
}

const Edit* Workbench::edit(Weights weights, std::string label, std::vector<JointChange> joints) {
    Edit change{.id = next_checkpoint_, .label = std::move(label), .joints = std::move(joints)};
    change.vertices = weights.rows_unlike(*weights_);
    for (const VertexId vertex : change.vertices) {
        change.before.push_back((*weights_)[vertex]);
        change.after.push_back(std::as_const(weights)[vertex]);
    }
    if (change.vertices.empty() && change.joints.empty()) {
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
        write_joints(last->joints, &JointChange::before);
        write_rows(last->vertices, last->before);
        --done_;
    }
}

void Workbench::redo() {
    if (const Edit* next = next_redo()) {
        write_joints(next->joints, &JointChange::after);
        write_rows(next->vertices, next->after);
        ++done_;
    }
}

void Workbench::write_joints(const std::vector<JointChange>& changes, Joint JointChange::*side) {
    if (changes.empty()) {
        return;
    }
    Skeleton skeleton = body_->skeleton;
    for (const JointChange& change : changes) {
        skeleton.joints[change.joint] = placed_as(skeleton[change.joint], change.*side);
    }
    Task unwatched;
    set_body(with_skeleton(*body_, std::move(skeleton), unwatched));
}

void Workbench::write_rows(const std::vector<VertexId>& vertices, const Weights& rows) {
    Weights weights = weights_->sharing();
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        weights[vertices[i]] = rows[i];
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
}

} // namespace weightroom
