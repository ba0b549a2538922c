#include "exercises/workbench.h"

namespace weightroom {

Workbench::Workbench(std::shared_ptr<const Body> body) : body_(std::move(body)) {
    start_from(Weights(body_->mesh.positions.size()));
}

void Workbench::set_pose(const Pose& pose) {
    pose_ = within_ranges(body_->skeleton, pose);
}

void Workbench::start_from(Weights weights) {
    start_ = weights_ = std::make_shared<const Weights>(std::move(weights));
    history_.clear();
    done_ = 0;
}

const Edit* Workbench::edit(Weights weights, CheckpointId id, std::string label) {
    Edit change{id, std::move(label)};
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        if (weights[vertex] != (*weights_)[vertex]) {
            change.vertices.push_back(vertex);
            change.before.push_back((*weights_)[vertex]);
            change.after.push_back(weights[vertex]);
        }
    }
    if (change.vertices.empty()) {
        return nullptr;
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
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
        write_rows(last->vertices, last->before);
        --done_;
    }
}

void Workbench::redo() {
    if (const Edit* next = next_redo()) {
        write_rows(next->vertices, next->after);
        ++done_;
    }
}

void Workbench::write_rows(const std::vector<VertexId>& vertices, const Weights& rows) {
    Weights weights = *weights_;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        weights[vertices[i]] = rows[i];
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
}

} // namespace weightroom
