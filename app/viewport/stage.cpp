#include "app/viewport/stage.h"

#include <glad/gl.h>

#include <chrono>

#include "engine/diagnose/strain.h"

namespace weightroom {
namespace {

/// A fine picture that takes longer than this would make a drag stutter.
constexpr std::chrono::milliseconds fine_budget{25};

Colouring colouring_of(const Body& body, const Weights& weights, const Figure& figure,
                       const Shading& shading) {
    switch (shading.view) {
        case View::weights:
            return weight_colouring(weights, shading.joint, body.skeleton[shading.joint].name, shading.ramp);
        case View::influences:
            return influence_colouring(weights, shading.limit);
        case View::strain:
            return strain_colouring(body.surface, strain_of(body.surface, weights, figure.matrices),
                                    crease_strain);
        case View::shaded:
            break;
    }
    return {};
}

} // namespace

void Stage::set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
                const Shading& shading) {
    const bool new_weights = weights != weights_;
    const bool new_shape = new_weights || pose != pose_;
    if (new_weights) {
        skinner_ = graphics_.backend.prepare(body.mesh, *weights, WeightUse::normalized);
    }
    if (new_shape) {
        figure_ = pose_figure(body.mesh, body.surface, body.skeleton, *skinner_, pose);
    }
    if (new_weights || shading != shading_ || (new_shape && shading.view == View::strain)) {
        colouring_ = colouring_of(body, *weights, figure_, shading);
    }
    if (new_shape || shading != shading_) {
        drawn_.reset();
    }
    weights_ = weights;
    pose_ = pose;
    shading_ = shading;
}

void Stage::draw(const Framing& framing, bool moving) {
    if (drawn_ == framing && (moving || quality_ == Quality::fine)) {
        return;
    }
    quality_ = moving && slow_ ? Quality::draft : Quality::fine;
    const auto start = std::chrono::steady_clock::now();
    graphics_.renderer.draw({figure_, colouring_, framing.camera, framing.overlays, framing.marked}, canvas_,
                            framing.size, quality_);
    if (quality_ == Quality::fine) {
        glFinish();
        slow_ = std::chrono::steady_clock::now() - start > fine_budget;
    }
    drawn_ = framing;
}

} // namespace weightroom
