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

/// A clip or a node may scale the skin, which shears nothing. So strain is in lengths of the scaled edge.
std::vector<float> scaled_strain(const Surface& surface, const Weights& weights,
                                 std::span<const Affine> matrices) {
    std::vector<float> strain = strain_of(surface, weights, matrices);
    for (PointId point = 0; point < surface.size(); ++point) {
        const Influences& row = weights[surface.copies[point].front()];
        float scale = 0;
        for (const Influence& influence : row) {
            const Affine& matrix = matrices[influence.joint];
            scale += influence.weight * (length(matrix.x) + length(matrix.y) + length(matrix.z)) / 3;
        }
        strain[point] *= scale > 0 ? weight_sum(row) / scale : 1;
    }
    return strain;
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

Colouring colouring_of(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                       const Shading& shading) {
    const auto joint = shading.joint < body.skeleton.size() ? std::optional(shading.joint) : std::nullopt;
    switch (shading.view) {
        case View::weights:
            return joint ? weight_colouring(weights, *joint, body.skeleton[*joint].name, shading.ramp)
                         : Colouring{};
        case View::influences:
            return influence_colouring(weights, shading.limit);
        case View::strain:
            return strain_colouring(body.surface, scaled_strain(body.surface, weights, matrices),
                                    crease_strain);
        case View::dominant:
            return dominant_colouring(body, weights, joint);
        case View::sum:
            return sum_colouring(weights);
        case View::asymmetry:
            return asymmetry_colouring(body, weights);
        case View::shaded:
            break;
    }
    return {};
}

std::vector<Affine> clip_matrices(const Model& model, const Skeleton& skeleton, Playhead playhead,
                                  const Pose& pose) {
    std::vector<Affine> matrices = world_skinning_matrices(model, skeleton, moment_of(playhead, pose));
    const Affine from_world = model.upright * inverse(model.placement);
    const Affine to_bind = inverse(model.upright);
    for (Affine& matrix : matrices) {
        matrix = from_world * matrix * to_bind;
    }
    return matrices;
}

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
    const bool new_weights =
        std::exchange(weights_, weights) != weights || shading.skinning != shading_.skinning;
    const bool new_moment = std::exchange(playhead_, playhead) != playhead;
    const bool new_finish = outfit_ && shows_own_colours(shading) != shows_own_colours(shading_);
    const bool new_shape = std::exchange(pose_, pose) != pose || new_weights || new_moment || new_finish;
    const bool new_shading = std::exchange(shading_, shading) != shading;
    if (new_weights || new_moment) {
        prepare_skinner(body, new_weights);
    }
    if (!rest_) {
        rest_ = std::make_shared<const RestShape>(
            RestShape{body.mesh.positions, posed_normals(body.surface, body.mesh.positions)});
    }
    if (new_shape) {
        figure_ = posed_figure(body);
        figure_.rest = rest_;
    }
    if (new_shape && outfit_) {
        dress_figure(figure_, outfit_, upright_props(*outfit_, moment_of(playhead_, pose_), figure_.matrices),
                     shows_own_colours(shading));
        figure_.stand = outfit_->stand;
    }
    if (new_weights || new_shading || (new_shape && shading.view == View::strain)) {
        colouring_ = colouring_of(body, *weights, figure_.matrices, shading);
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
            graphics_.backend.prepare(transformed(morphed, model.upright), *weights_, shading_.skinning.use);
    } else if (new_weights || morphed_) {
        skinner_ = graphics_.backend.prepare(body.mesh, *weights_, shading_.skinning.use);
    }
    morphed_ = morphs;
}

Figure Stage::posed_figure(const Body& body) const {
    if (!playhead_) {
        return pose_figure(body.mesh, body.surface, body.skeleton, *skinner_, pose_,
                           shading_.skinning.method);
    }
    return clip_figure(body.mesh, body.surface, body.skeleton, *skinner_, pose_,
                       clip_matrices(*outfit_->model, body.skeleton, *playhead_, pose_));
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
