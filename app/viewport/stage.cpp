#include "app/viewport/stage.h"

#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/diagnose/strain.h"
#include "engine/io/pivots.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// A fine picture that takes longer than this would make a drag stutter.
constexpr std::chrono::milliseconds fine_budget{25};

Colouring colouring_of(const Body& body, const Weights& weights, const Figure& figure,
                       const Shading& shading) {
    switch (shading.view) {
        case View::weights:
            if (shading.joint >= body.skeleton.size()) {
                break;
            }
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

bool shows_own_colours(const Shading& shading) {
    return shading.view == View::shaded && shading.own_colours;
}

ModelPose moment_of(const std::optional<Playhead>& playhead, const Pose& pose) {
    return playhead ? ModelPose{.clip = playhead->clip, .seconds = playhead->seconds, .motions = pose}
                    : ModelPose{};
}

bool morphs_skin(const Model& model, const Clip& clip) {
    return std::ranges::any_of(clip.channels, [&](const Channel& channel) {
        return channel.property == Property::morph_weights &&
               std::ranges::count(model.morph_targets, channel.node, &MorphTarget::node) > 0;
    });
}

} // namespace

void Stage::dress(std::shared_ptr<const Outfit> outfit) {
    if (outfit != outfit_) {
        outfit_ = std::move(outfit);
        weights_.reset();
    }
}

void Stage::set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
                const Shading& shading, std::optional<Playhead> playhead) {
    if (playhead && (!outfit_ || playhead->clip >= outfit_->model->clips.size())) {
        playhead.reset();
    }
    const bool new_weights = std::exchange(weights_, weights) != weights;
    const bool new_moment = std::exchange(playhead_, playhead) != playhead;
    const bool new_finish = outfit_ && shows_own_colours(shading) != shows_own_colours(shading_);
    const bool new_shape = std::exchange(pose_, pose) != pose || new_weights || new_moment || new_finish;
    const bool new_shading = std::exchange(shading_, shading) != shading;
    if (new_weights || new_moment) {
        prepare_skinner(body, new_weights);
    }
    if (new_shape) {
        figure_ = posed_figure(body);
    }
    if (new_shape && outfit_) {
        dress_figure(figure_, outfit_, upright_props(*outfit_, moment_of(playhead_, pose_), figure_.matrices),
                     shows_own_colours(shading));
        figure_.stand = outfit_->stand;
    }
    if (new_weights || new_shading || (new_shape && shading.view == View::strain)) {
        colouring_ = colouring_of(body, *weights, figure_, shading);
    }
    if (new_shape || new_shading) {
        drawn_.reset();
    }
}

void Stage::prepare_skinner(const Body& body, bool new_weights) {
    const bool morphs = playhead_ && morphs_skin(*outfit_->model, outfit_->model->clips[playhead_->clip]);
    if (morphs) {
        const Model& model = *outfit_->model;
        const Mesh morphed = morphed_mesh(model, moment_of(playhead_, pose_));
        skinner_ =
            graphics_.backend.prepare(transformed(morphed, model.upright), *weights_, WeightUse::normalized);
    } else if (new_weights || morphed_) {
        skinner_ = graphics_.backend.prepare(body.mesh, *weights_, WeightUse::normalized);
    }
    morphed_ = morphs;
}

Figure Stage::posed_figure(const Body& body) const {
    if (!playhead_) {
        return pose_figure(body.mesh, body.surface, body.skeleton, *skinner_, pose_);
    }
    const Model& model = *outfit_->model;
    std::vector<Affine> matrices = world_skinning_matrices(model, body.skeleton, moment_of(playhead_, pose_));
    const Affine from_world = model.upright * inverse(model.placement);
    const Affine to_bind = inverse(model.upright);
    for (Affine& matrix : matrices) {
        matrix = from_world * matrix * to_bind;
    }
    return clip_figure(body.mesh, body.surface, body.skeleton, *skinner_, pose_, std::move(matrices));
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
